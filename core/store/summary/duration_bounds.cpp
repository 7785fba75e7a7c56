#include "store/summary/duration_bounds.h"

namespace cyclesight {
namespace {

/// The one band that holds all the calls. After a lost report, the true extremes may lie outside those of the totals.
DurationBand bandOfExtremes(const Totals &totals)
{
    const bool exact = (totals.qualityFlags & Totals::ExtremesOfPart) == 0;
    return {exact ? totals.min : Cycles{}, exact ? totals.max : DurationBounds::unbounded, totals.calls};
}

template <typename Visit>
void forEachNarrowedBand(const Totals &totals, const DurationBands &known, Visit visit)
{
    const DurationBand all = bandOfExtremes(totals);
    if (known.empty()) {
        visit(all);
    }
    for (const DurationBand &band : known) {
        const Cycles high = std::min(band.high, all.high);
        visit(DurationBand{std::min(std::max(band.low, all.low), high), high, band.calls});
    }
}

} // namespace

void DurationBounds::add(const Totals &totals, const DurationBands &known)
{
    Calls &calls = (totals.qualityFlags & Totals::Sums) != 0 ? possible : certain;
    forEachNarrowedBand(totals, known, [&](const DurationBand &band) {
        calls.low.add(band.low, band.calls);
        calls.high.add(band.high, band.calls);
        ++bands;
    });
}

void DurationBounds::add(const CounterBounds &other, bool areCertain)
{
    Calls &calls = areCertain ? certain : possible;
    calls.low.addEncoded(other.certainLow);
    calls.high.addEncoded(other.certainHigh);
    possible.low.addEncoded(other.possibleLow);
    possible.high.addEncoded(other.possibleHigh);
    bands += 2;
}

bool DurationBounds::followFrom(const Totals &totals) const
{
    return (totals.qualityFlags & (Totals::ExtremesOfPart | Totals::Sums)) == 0 &&
           (bands <= 1 || totals.min == totals.max);
}

CounterBounds DurationBounds::encoded(CounterId counter) const
{
    return {counter, certain.low.encoded(), certain.high.encoded(), possible.low.encoded(), possible.high.encoded()};
}

void addToBands(DurationBands &bands, Cycles elapsed)
{
    const auto band = std::ranges::find_if(bands, [&](const DurationBand &each) {
        return std::max(each.high, elapsed) <= std::min(each.low, elapsed) * 1.9;
    });
    if (band == bands.end()) {
        bands.push_back({elapsed, elapsed, 1});
    } else {
        *band = {std::min(band->low, elapsed), std::max(band->high, elapsed), band->calls + 1};
    }
}

DurationBands narrowedBands(const Totals &totals, const DurationBands &known)
{
    DurationBands result;
    forEachNarrowedBand(totals, known, [&](const DurationBand &band) { result.push_back(band); });
    return result;
}

} // namespace cyclesight
