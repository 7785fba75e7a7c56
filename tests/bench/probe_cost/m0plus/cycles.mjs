// Usage: node cycles.mjs ELF_WITHOUT_PROBE (LABEL ELF)...
// Runs the cost firmware on the Cortex-M0+ of rp2040js, which counts the true cycles of each instruction.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Simulator } from 'rp2040js';

const flashStart = 0x10000000;
const returnAddress = flashStart + 0x80000;
const stackTop = 0x20040000;
const [spendTime, linkAddress, linkCount] = [0x40000000, 0x40000004, 0x40000008];
const nanosecondsPerCycle = 8;
const spansInRun = 16;
// Few enough to end before SysTick reloads, as the firmware has no tick.
const [warmingRuns, runs] = [4, 24];

class Board {
    constructor(elf) {
        this.simulator = new Simulator();
        const chip = this.simulator.rp2040;
        chip.flash.set(readFileSync(elf.replace(/\.elf$/, '.bin')));
        const symbols = execFileSync('arm-none-eabi-nm', [elf], { encoding: 'utf8' }).trim().split('\n');
        this.addresses = new Map(symbols.map((line) => [line.split(' ')[2], parseInt(line, 16)]));

        // The devices of devices.h take the place of the chip's system information.
        let offered = 0;
        let seed = 1;
        const [read, write] = [chip.readUint32.bind(chip), chip.writeUint32.bind(chip)];
        chip.readUint32 = (address) => (address === linkCount ? offered : read(address));
        chip.writeUint32 = (address, value) => {
            if (address === spendTime) {
                seed = (seed * 48271) % 0x7fffffff;
                this.simulator.clock.tick((1000 + (seed % 9001)) * nanosecondsPerCycle);
            } else if (address === linkCount) {
                offered = value;
            } else if (address !== linkAddress) {
                write(address, value);
            }
        };
    }

    call(name) {
        const core = this.simulator.rp2040.core;
        core.SP = stackTop;
        core.LR = returnAddress | 1;
        core.PC = this.addresses.get(name) & ~1;
        let cycles = 0;
        while (core.PC !== returnAddress) {
            const taken = core.executeInstruction();
            this.simulator.clock.tick(taken * nanosecondsPerCycle);
            cycles += taken;
        }
        return cycles;
    }
}

function measure(elf, name) {
    const board = new Board(elf);
    board.call('boot');
    if (name === 'switches') {
        board.call('create_tasks');
    }
    const eventsInRun = name === 'eight_interrupted_spans' ? spansInRun / 2 : spansInRun;
    const total = { event: 0, poll: 0 };
    for (let run = 0; run < warmingRuns + runs; ++run) {
        const event = board.call(name);
        const poll = board.call('poll') + board.call('poll') + board.call('poll');
        total.event += run < warmingRuns ? 0 : event / (runs * eventsInRun);
        total.poll += run < warmingRuns ? 0 : poll / (runs * spansInRun);
    }
    return total;
}

const events = {
    spans_of_one: 'Start and stop',
    scopes: 'PERF_SCOPE',
    interrupts: 'Interrupt',
    eight_interrupted_spans: 'Span with an interrupt',
    switches: 'Task switch',
};
const [withoutProbe, ...builds] = process.argv.slice(2);
console.log('The probe on a Cortex-M0+ at -Os, in cycles');
console.log(`${'clock'.padEnd(12)}${'event'.padEnd(24)}${'per event'.padStart(10)}${'polling'.padStart(10)}`);
for (let index = 0; index < builds.length; index += 2) {
    for (const [name, label] of Object.entries(events)) {
        const [cost, base] = [measure(builds[index + 1], name), measure(withoutProbe, name)];
        const cells = [cost.event - base.event, cost.poll - base.poll].map((cycles) => cycles.toFixed(0).padStart(10));
        console.log(builds[index].padEnd(12) + label.padEnd(24) + cells.join(''));
    }
}
