#include "support/small_blocks.h"

#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "store/write/recording.h"
#include "store/write/trimming.h"

namespace cyclesight::test {
namespace {

template <typename Item>
void copyUpTo(std::uint64_t end, const StreamView<Item> &from, StreamWriter<Item> &to, Recording &copy)
{
    const std::uint64_t blockItems = std::is_same_v<Item, Reading> ? 2 : 4;
    from.forEachNumbered(to.count(), end, [&](const Item &item, std::uint64_t number) {
        copy.add(item);
        if ((number + 1) % blockItems == 0) {
            to.seal();
        }
    });
}

template <typename Entries>
auto firstOf(const Entries &entries, std::uint64_t count)
{
    return std::vector(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(count));
}

void copyStep(const Session &session, const Status &status, Recording &copy)
{
    const Catalog &catalog = session.catalog();
    for (const Counter &counter : firstOf(catalog.counters, status.counters)) {
        copy.counterFor(counter);
    }
    copy.catalog().boots = firstOf(catalog.boots, status.boots);
    if (status.boots != 0) {
        copy.catalog().boots.back().reportedTo = status.reportedTo;
        copy.catalog().boots.back().rounds = status.rounds;
    }
    for (std::size_t index = copy.catalog().totalsBeforeAttach.size(); index < status.totalsBeforeAttach; ++index) {
        copy.add(catalog.totalsBeforeAttach[index]);
    }
    copy.catalog().gaps = firstOf(catalog.gaps, status.gaps);
    copyUpTo(status.spans, spansOf(session), copy.streams().spans, copy);
    copyUpTo(status.intervals, intervalsOf(session), copy.streams().intervals, copy);
    copyUpTo(status.readings, readingsOf(session), copy.streams().readings, copy);
    copyUpTo(status.lines, linesOf(session), copy.streams().lines, copy);
    copyUpTo(status.kernelEvents, kernelEventsOf(session), copy.streams().kernelEvents, copy);
    copy.catalog().crashes = catalog.crashes;
    copy.board() = *status.board;
    copy.link() = status.link;
    copy.setNow(status.at);
    copy.commit();
}

} // namespace

void copyInSmallBlocks(const Session &session, const std::filesystem::path &file, Seconds trimAt)
{
    // With this limit, trimming aims at a few bytes.
    constexpr std::uint64_t noRoom = 1'118'500;
    const Catalog &catalog = session.catalog();
    Recording copy(file, catalog.source);
    copy.catalog() = {catalog.source, catalog.startedAt, catalog.rate};
    for (const Lane &lane : catalog.lanes) {
        copy.laneFor(lane);
    }
    for (const Path &call : catalog.paths) {
        copy.pathFor(call);
    }
    copy.catalog().notes = catalog.notes;
    copy.setTimebase({catalog.rate.hz, 1});
    StreamView<Status>(session.streams().statuses, UINT64_MAX).forEach(TimeRange::always(), [&](const Status &status) {
        if (copy.now() < trimAt && trimAt <= status.at) {
            trimToSize(copy, noRoom);
        }
        copyStep(session, status, copy);
    });
    for (const Bookmark &bookmark : readBookmarks(session)) {
        setBookmark(copy.snapshot(), bookmark);
    }
    if (const std::optional<Footprint> firmware = attachedFirmware(session)) {
        attachFirmware(copy.snapshot(), *firmware);
    }
}

} // namespace cyclesight::test
