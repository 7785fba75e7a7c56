#pragma once

#include "model/footprint.h"
#include "store/file/archive.h"
#include "store/file/kernel_layouts.h"
#include "store/summary/summary.h"
#include "store/types/catalog.h"
#include "store/types/status.h"

/// The fields of each stored struct, in the file's order. A new field goes into `archive.added`. Any other change here
/// is a new version of the format: see docs/session-file.md.
namespace cyclesight {

template <typename Archive, typename Value>
using FieldOf = typename Archive::template Field<Value>;

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, TimeRange> range)
{
    archive(range.from, range.to);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, RoundTimes> rounds)
{
    archive(rounds.allReportedTo, rounds.latestStart);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Totals> totals)
{
    archive(totals.calls, totals.misses);
    archive.similar(totals.sum, totals.total, totals.net, totals.self, totals.min, totals.max);
    archive(totals.maxAt, totals.qualityFlags);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Span> span)
{
    archive(span.start, span.end);
    archive.similar(span.elapsed, span.net, span.self);
    archive(span.counter, span.path, span.lane, span.depth, span.recursive, span.captured, span.missed);
    archive.added(1, span.doubtful);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, DurationBand> band)
{
    archive(band.low, band.high, band.calls);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Interval> interval)
{
    archive(interval.counter, interval.start, interval.end, interval.totals, interval.core);
    archive.added(1, interval.bands);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Reading> reading)
{
    archive(reading.counter, reading.at, reading.number);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Line> line)
{
    archive(line.at, line.logged, line.text);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, SampledStack::Word> word)
{
    archive(word.place, word.value);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Sample> sample)
{
    archive(sample.at, sample.periods, sample.scale, sample.openCounters, sample.code, sample.context, sample.core,
            sample.exception, sample.count, sample.masked, sample.asleep, sample.contextUnnamed);
    archive(sample.stack.form, sample.stack.pc, sample.stack.callers, sample.stack.registers, sample.stack.words,
            sample.stack.bytesSeen, sample.stack.reachesTop);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, EncodedHistogram> histogram)
{
    archive(histogram.sum, histogram.sumOfSquares, histogram.bins);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CounterSummary> counter)
{
    archive(counter.counter, counter.totals);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CounterHistograms> histograms)
{
    archive(histograms.counter, histograms.ordinary, histograms.captured);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CounterBounds> bounds)
{
    archive(bounds.counter, bounds.certainLow.bins, bounds.certainHigh.bins, bounds.possibleLow.bins,
            bounds.possibleHigh.bins);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, PathSummary> path)
{
    archive(path.path, path.calls, path.net, path.self);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, MergedSpan> run)
{
    archive(run.start, run.end, run.count);
    archive.similar(run.busy, run.longest);
    archive(run.counter, run.missed);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, MergedSpanRow> row)
{
    archive(row.lane, row.depth, row.runs);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Cell> cell)
{
    archive(cell.bucket, cell.calls, cell.misses);
    archive.similar(cell.sum, cell.self, cell.min, cell.max, cell.net);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CellRow> row)
{
    archive(row.counter, row.cells);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Grid> grid)
{
    archive(grid.exponent, grid.first, grid.count);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, PrintedFigures> printed)
{
    archive(printed.callsKnown, printed.minKnown, printed.maxKnown, printed.share);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CounterState> state)
{
    archive.added(1, state.printed, state.priority);
    archive(state.budget, state.enabled, state.idleTask, state.stackFreeBytes, state.eventCalls, state.events);
    archive.added(1, state.incompleteBoots, state.callsOfOtherBudgets);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, OpenSpan> span)
{
    archive(span.counter, span.lane, span.depth, span.start);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Fault> fault)
{
    archive(fault.count, fault.names);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, ClockFaults> faults)
{
    archive(faults.stepsBack, faults.likelyBits, faults.jumps, faults.lateTicks, faults.tickMissing);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, BoardState> board)
{
    archive(board.counters, board.openSpans, board.faults, board.clockStuck, board.clockSpeed, board.clockRestarts,
            board.textDropped, board.eventsDropped, board.resets, board.heapFailures, board.heapPeakBytes);
    archive.added(1, board.kernel, board.crashes);
    archive.added(1, board.clockFaults, board.budgetRefused);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, CodeAddress> address)
{
    archive(address.image, address.address);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Counter> counter)
{
    archive(counter.name, counter.kind);
    archive.added(1, counter.address);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Lane> lane)
{
    archive(lane.kind, lane.core, lane.owner);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Path> path)
{
    archive(path.parent, path.counter, path.lane);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, record::Capabilities> capabilities)
{
    archive(capabilities.totals, capabilities.nesting, capabilities.uptime, capabilities.taskTimes);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, record::Note> note)
{
    archive(note.kind, note.text);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Boot> boot)
{
    archive(boot.start, boot.end, boot.reportedTo, boot.unseen, boot.cores, boot.probe.clockHz, boot.probe.clock,
            boot.probe.maxCounters, boot.probe.sendsSpans, boot.probe.takesCommands, boot.probe.costPerSpan,
            boot.probe.capabilities, boot.probe.countsCycles, boot.probe.rateKnown, boot.probe.timed);
    archive.added(1, boot.probe.followsInit, boot.probe.clockBits, boot.sendsBuckets, boot.callsLostAtInit, boot.rounds,
                  boot.lastFrames);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, TotalsBeforeAttach> beforeAttach)
{
    archive(beforeAttach.counter, beforeAttach.wait, beforeAttach.totals);
    archive.added(1, beforeAttach.bands);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Footprint::Section> section)
{
    archive(section.name, section.address, section.bytes, section.inFlash, section.inRam);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Footprint::Symbol> symbol)
{
    archive(symbol.name, symbol.spellings, symbol.section, symbol.bytes, symbol.ownBytes, symbol.file);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Footprint::Unit> unit)
{
    archive(unit.file, unit.options);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Footprint> footprint)
{
    archive(footprint.name, footprint.sections, footprint.symbols, footprint.units, footprint.sentenceBytes,
            footprint.sentences, footprint.notes);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Bookmark> bookmark)
{
    archive(bookmark.at, bookmark.name);
}

/// Without the board's state, which many statuses share.
template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Status> status, const Status &previous)
{
    archive(status.at, status.reportedTo, status.link.unknownVersion, status.link.pollTime);
    archive.added(1, status.kernelEvents);
    for (const auto count : {&Status::spans, &Status::intervals, &Status::readings, &Status::lines, &Status::counters,
                             &Status::boots, &Status::totalsBeforeAttach, &Status::gaps}) {
        archive.change(status.*count, previous.*count);
    }
    for (const auto count :
         {&LinkCounts::frames, &LinkCounts::frameBytes, &LinkCounts::textBytes, &LinkCounts::noiseBytes,
          &LinkCounts::framesDamaged, &LinkCounts::framesMissed, &LinkCounts::framesOfUnknownVersion,
          &LinkCounts::framesBeforeDeviceInfo, &LinkCounts::namesAwaited}) {
        archive.change(status.link.*count, previous.link.*count);
    }
    archive.added(1, status.samples, status.thinnedSamples, status.samplesLost, status.samplingMethod);
    archive.added(1, status.link.pollTimeInCode, status.rounds);
}

} // namespace cyclesight
