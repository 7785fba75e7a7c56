// Usage: keep_session CAPTURE DICTIONARY OUT.cys
// Makes the session that a release's folder keeps: a capture with a bookmark and sizes, in blocks of every kind.
#include "capture/open_file.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "support/small_blocks.h"

#include <iostream>

int main(int count, char **arguments)
{
    using namespace cyclesight;
    if (count != 4) {
        std::cerr << "Usage: keep_session CAPTURE DICTIONARY OUT.cys\n";
        return 2;
    }
    try {
        const Session session = openFile(arguments[1], {.dictionary = arguments[2]});
        setBookmark(session, {Seconds(1.5), "电机 on"});
        attachFirmware(session,
                       {.name = "motor.elf",
                        .sections = {{".text", 0x8000, 4096, true, false}, {".data", 0x20000, 512, true, true}},
                        .symbols = {{"fir(int)", {"_Z3firi"}, 0, 600, 580, "fir.cpp"}},
                        .units = {{"fir.cpp", "-O2"}},
                        .sentenceBytes = 70,
                        .sentences = 2});
        test::copyInSmallBlocks(session, arguments[3], session.boots().at(1).start + Seconds(1.9));
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
