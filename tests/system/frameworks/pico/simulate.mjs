// Usage: node simulate.mjs IMAGE ENTRY CAPTURE
// Runs an image for a second on both cores of an RP2040, and saves what UART 0 sends at 115,200 baud.
// rp2040js has one core, and a UART that is never full. This adds the second core and the UART's FIFO.
import { readFileSync, writeFileSync } from 'node:fs';
import { Simulator } from 'rp2040js';

const [image, entry, capture] = process.argv.slice(2);
const [cpuId, uartFlags, txFull, fifoBytes] = [0xd0000000, 0x40034018, 0x20, 32];
const [nanosecondsPerCycle, nanosecondsPerByte] = [8, 1e10 / 115200];

const { rp2040: chip, clock } = new Simulator();
chip.flash.set(readFileSync(image));
const cores = [chip.core, new chip.core.constructor(chip)];
const times = [0, 0];
let running = 0;
cores.forEach((core, number) => {
    core.SP = 0x20042000 - 0x1000 * number;
    core.PC = parseInt(entry, 16) & ~1;
});
chip.onBreak = () => (times[running] += 100000);

const sent = [];
let emptyAt = 0;
const isFull = () => emptyAt - clock.nanos > (fifoBytes - 1) * nanosecondsPerByte;
chip.uart[0].onByte = (byte) => {
    if (isFull()) {
        throw new Error('A byte was written to a full FIFO');
    }
    emptyAt = Math.max(emptyAt, clock.nanos) + nanosecondsPerByte;
    sent.push(byte);
};
const read = chip.readUint32.bind(chip);
chip.readUint32 = (address) => {
    address >>>= 0;
    return address === cpuId ? running : read(address) | (address === uartFlags && isFull() ? txFull : 0);
};

while (clock.nanos < 1e9) {
    running = times[0] <= times[1] ? 0 : 1;
    clock.tick(times[running] - clock.nanos);
    const cycles = cores[running].executeInstruction();
    times[running] += cycles * nanosecondsPerCycle;
}
writeFileSync(capture, Buffer.from(sent));
