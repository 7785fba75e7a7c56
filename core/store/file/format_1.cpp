#include "store/file/format_1.h"

#include "store/file/block_codec.h"

namespace cyclesight {
namespace {

Boot readFormat1Boot(BlockReader &reader)
{
    enum InputFormat : std::uint8_t { Probe, Trace, Console };
    Boot boot;
    record::DeviceInfo &probe = boot.probe;
    std::uint8_t format = Probe;
    reader(boot.start, boot.end, boot.reportedTo, boot.unseen, boot.cores, probe.clockHz, probe.clock,
           probe.maxCounters, probe.sendsSpans, probe.takesCommands, probe.costPerSpan, format, probe.countsCycles,
           probe.rateKnown, probe.timed);
    BlockReader::require(format <= Console);
    probe.capabilities = {.totals = format != Trace,
                          .nesting = format != Console,
                          .uptime = format == Probe,
                          .taskTimes = format != Console};
    return boot;
}

/// Format 1 stores sentences. Only this one is treated differently from the others.
record::Note readFormat1Note(BlockReader &reader)
{
    std::string text;
    reader(text);
    return text.starts_with("Some log lines show as numbers.") ? record::Note{record::Note::Kind::LogTextMissing}
                                                               : record::Note{.text = text};
}

EncodedHistogram readFormat1Histogram(BlockReader &reader)
{
    EncodedHistogram histogram;
    reader(histogram.sum, histogram.sumOfSquares);
    BlockWriter bins;
    for (std::size_t left = 2 * reader.length(); left > 0; --left) {
        bins.varint(reader.varint());
    }
    histogram.bins = std::move(bins.bytes());
    return histogram;
}

} // namespace

Catalog decodeFormat1Catalog(std::span<const std::uint8_t> block)
{
    const Bytes bytes = decompress(block);
    BlockReader reader = beginBlock(bytes, 1);
    Catalog catalog{.startedAt = readStartTime(reader)};
    reader(catalog.source, catalog.rate.hz, catalog.rate.cyclesKnown, catalog.rate.secondsKnown, catalog.counters,
           catalog.lanes, catalog.paths);
    for (std::size_t left = reader.length(); left > 0; --left) {
        catalog.boots.push_back(readFormat1Boot(reader));
    }
    reader(catalog.totalsBeforeAttach, catalog.gaps);
    for (std::size_t left = reader.length(); left > 0; --left) {
        catalog.notes.push_back(readFormat1Note(reader));
    }
    return catalog;
}

Summary decodeFormat1Summary(std::span<const std::uint8_t> block)
{
    const Bytes bytes = decompress(block);
    BlockReader reader = beginBlock(bytes, 1);
    Summary summary;
    for (std::size_t left = reader.length(); left > 0; --left) {
        CounterSummary &counter = summary.counters.emplace_back();
        reader(counter);
        summary.histograms.push_back({counter.counter, readFormat1Histogram(reader), readFormat1Histogram(reader)});
    }
    reader(summary.grid, summary.cells, summary.paths, summary.runs, summary.notable);
    return summary;
}

} // namespace cyclesight
