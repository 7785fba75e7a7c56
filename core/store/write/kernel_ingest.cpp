#include "store/write/kernel_ingest.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxWaitingEvents = 1 << 14;
constexpr std::size_t maxKernelObjects = 1024;

/// The difference of two numbers of 128 bits.
double squaresBetween(const record::Period &earlier, const record::Period &later)
{
    const std::uint64_t borrow = later.squares[0] < earlier.squares[0] ? 1 : 0;
    return std::ldexp(static_cast<double>(later.squares[1] - earlier.squares[1] - borrow), 64) +
           static_cast<double>(later.squares[0] - earlier.squares[0]);
}

} // namespace

KernelState &KernelIngest::kernel()
{
    KernelState &state = m_recording.board().kernel;
    state.attachedLate = state.attachedLate || !m_clock.fromZero;
    return state;
}

Cycles KernelIngest::growth(record::Ticks earlier, record::Ticks later) const
{
    return m_clock.timebase.duration(later - std::min(earlier, later));
}

ObjectId KernelIngest::idOf(record::ObjectNumber number) const
{
    const auto found = m_objects.find(number);
    return found != m_objects.end() ? found->second.id : noObject;
}

void KernelIngest::add(const record::KernelEvent &event)
{
    m_waiting.push_back(event);
    if (!event.captured && std::exchange(m_afterLoss, false)) {
        m_waiting.back().afterGap = true;
    }
    release(false);
}

void KernelIngest::release(bool all)
{
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        if (!tryToPlace(m_waiting.front())) {
            if (!all && m_waiting.size() <= maxWaitingEvents) {
                return;
            }
            m_dropped = true;
        }
    }
}

bool KernelIngest::tryToPlace(const record::KernelEvent &event)
{
    const auto counterOf = [this](record::Key key) {
        return key == record::mainContext ? noCounter : m_totals.keyState(key).counter;
    };
    const std::optional<CounterId> task = counterOf(event.task);
    const std::optional<CounterId> other = counterOf(event.other);
    if (!task || !other || (event.object != record::ObjectNumber{} && !m_objects.contains(event.object))) {
        return false;
    }
    const bool afterDrop = std::exchange(m_dropped, false);
    if (const Seconds at = m_clock.moment(event.at); at >= m_clock.start) {
        m_recording.add(KernelEvent{at, event.kind, *task, *other, idOf(event.object), event.reason, event.priority,
                                    m_clock.timebase.duration(event.lateBy), event.captured,
                                    event.afterGap || afterDrop});
    }
    return true;
}

void KernelIngest::add(const record::KernelTask &task, Seconds at)
{
    const std::optional<CounterId> counter = m_totals.counterOf(task.key);
    if (!counter) {
        return;
    }
    record::KernelTask &earlier =
        m_tasks.try_emplace(task.key, m_clock.fromZero ? record::KernelTask{} : task).first->second;
    KernelTask &sum = kernel().tasks[*counter];
    sum.phase = task.phase;
    sum.reason = task.reason;
    sum.object = idOf(task.object);
    sum.since = m_clock.timebase.moment(m_clock.timebase.ticks(at) - static_cast<std::int64_t>(task.inPhase));
    sum.priority = task.priority;
    sum.basePriority = task.basePriority;
    sum.stackBytes = task.stackBytes;
    sum.inheritances += task.inheritances - earlier.inheritances;
    sum.ready += growth(earlier.ready, task.ready);
    sum.blocked += growth(earlier.blocked, task.blocked);
    sum.readyMax = std::max(sum.readyMax, m_clock.timebase.duration(task.readyMax));
    earlier.inheritances = task.inheritances;
    earlier.ready = std::max(earlier.ready, task.ready);
    earlier.blocked = std::max(earlier.blocked, task.blocked);
}

/// An object is often reported once before it gets its name.
ObjectId KernelIngest::objectFor(const record::KernelObject &object, const KnownObject *known)
{
    if (known != nullptr && known->latest.name == object.name) {
        return known->id;
    }
    std::vector<KernelObject> &objects = kernel().objects;
    const auto number = static_cast<std::uint8_t>(object.number);
    const auto isTaken = [this](std::size_t index) {
        return std::ranges::any_of(m_objects, [index](const auto &each) { return indexOf(each.second.id) == index; });
    };
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (const KernelObject &each = objects[index]; each.kind == object.kind && each.name == object.name &&
                                                       (!each.name.empty() || each.number == number) &&
                                                       !isTaken(index)) {
            return static_cast<ObjectId>(index);
        }
    }
    if (known != nullptr && known->id != noObject && known->latest.name.empty()) {
        objects[indexOf(known->id)].name = object.name;
        return known->id;
    }
    if (objects.size() == maxKernelObjects) {
        m_recording.note({record::Note::Kind::TooManyNames});
        return noObject;
    }
    objects.push_back({.name = object.name, .number = number, .kind = object.kind});
    return static_cast<ObjectId>(objects.size() - 1);
}

void KernelIngest::add(const record::KernelObject &object, Seconds at)
{
    const auto known = m_objects.find(object.number);
    const bool isNew = known == m_objects.end();
    const record::KernelObject earlier = !isNew             ? known->second.latest
                                         : m_clock.fromZero ? record::KernelObject{}
                                                            : object;
    const ObjectId id = objectFor(object, isNew ? nullptr : &known->second);
    m_objects[object.number] = {id, object};
    if (id != noObject) {
        KernelObject &sum = kernel().objects[indexOf(id)];
        sum.isLock = sum.isLock || object.isLock;
        sum.capacity = object.capacity;
        sum.peak = std::max(sum.peak, object.peak);
        sum.uses += object.uses - earlier.uses;
        sum.contended += object.contended - earlier.contended;
        sum.failures += object.failures - earlier.failures;
        sum.inversions += object.inversions - earlier.inversions;
        const bool held = object.holder != record::mainContext;
        sum.holder = held ? m_totals.counterOf(object.holder).value_or(noCounter) : noCounter;
        sum.heldSince =
            held ? m_clock.timebase.moment(m_clock.timebase.ticks(at) - static_cast<std::int64_t>(object.heldFor))
                 : Seconds{};
        sum.holdMax = std::max(sum.holdMax, m_clock.timebase.duration(std::max(object.holdMax, object.heldFor)));
        sum.waitMax = std::max(sum.waitMax, m_clock.timebase.duration(object.waitMax));
    }
    release(false);
}

void KernelIngest::add(const record::RefusedObjects &refused)
{
    kernel().objectsRefused += refused.count - std::min(std::exchange(m_refused, refused.count), refused.count);
}

void KernelIngest::add(const record::Period &period)
{
    const std::optional<CounterId> counter = m_totals.counterOf(period.key);
    if (!counter) {
        return;
    }
    record::Period &latest =
        m_periods.try_emplace(period.key, m_clock.fromZero ? record::Period{} : period).first->second;
    const Timebase &timebase = m_clock.timebase;
    PeriodTotals &sum = kernel().periods[*counter];
    sum.nominal = timebase.duration(period.nominal);
    sum.tolerance = timebase.duration(period.tolerance);
    if (period.periods <= latest.periods) {
        return;
    }
    const record::Period earlier = std::exchange(latest, period);
    const std::uint64_t added = period.periods - earlier.periods;
    const Cycles addedSum = growth(earlier.sum, period.sum);
    const Cycles reference = timebase.duration(period.reference);
    // The extremes of the boot make up for lost reports.
    const record::Ticks recentMin = std::min(period.recentMin, period.max);
    const Cycles shortest =
        timebase.duration(earlier.periods == 0 || period.min < earlier.min ? period.min : recentMin);
    const Cycles longest =
        timebase.duration(period.max > earlier.max ? period.max : std::max(period.recentMax, period.min));
    // Several reports may fall into one step of a replay.
    const auto &marked = m_recording.markedBoard().kernel.periods;
    const auto found = marked.find(*counter);
    const bool sameStep = sum.periods != (found != marked.end() ? found->second.periods : 0);
    sum.recentMin = sameStep ? std::min(sum.recentMin, shortest) : shortest;
    sum.recentMax = sameStep ? std::max(sum.recentMax, longest) : longest;
    if (sum.periods == 0) {
        sum.reference = reference;
        sum.min = sum.recentMin;
    }
    sum.min = std::min(sum.min, sum.recentMin);
    sum.max = std::max(sum.max, sum.recentMax);

    const double shift = (reference - sum.reference).count;
    const auto count = static_cast<double>(added);
    sum.squares += std::max(0.0, squaresBetween(earlier, period) * timebase.cyclesPerTick * timebase.cyclesPerTick +
                                     shift * (2 * (addedSum.count - count * reference.count) + count * shift));
    sum.squaresKnown = sum.squaresKnown && period.squaresKnown;
    sum.periods += added;
    sum.late += period.late - std::min(earlier.late, period.late);
    sum.sum += addedSum;
}

} // namespace cyclesight
