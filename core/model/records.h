#pragma once

#include "model/counter_kind.h"
#include "model/crash.h"
#include "model/ids.h"
#include "model/kernel.h"
#include "model/printed_figures.h"
#include "model/sampled_stack.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// What every decoder hands to the session builder, in the order of arrival. A record belongs to the core of the Frame
/// before it, except Text, Note, Noise, Damage and UnknownVersion, which stand between frames.
namespace cyclesight::record {

/// Counts of one core's clock. A moment is counted from that core's PERF_Init, and never wraps.
using Ticks = std::uint64_t;

/// The source's own number for a name. It holds for one core and one boot, across all kinds.
enum class Key : std::uint32_t {};

/// The context of code that runs in no task, thread or interrupt.
inline constexpr Key mainContext{0xFFFFFFFF};

struct Frame {
    std::uint8_t core = 0;
    bool first = false;       ///< The first that this core sent since PERF_Init.
    std::uint32_t missed = 0; ///< Frames of this core that the sequence number shows lost just before this one.
    std::uint32_t bytes = 0;  ///< On the wire, framing included.
    Ticks sentAt = 0;
};

/// One frame that failed its check.
struct Damage {
    std::uint32_t bytes = 0;
};

/// Bytes that are neither frames nor text, as a wrong baud rate makes them.
struct Noise {
    std::uint32_t bytes = 0;
};

/// A frame with a correct checksum and a protocol version that this program does not read.
struct UnknownVersion {
    std::uint32_t version = 0;
};

/// A piece of console text, meant to be UTF-8. Pieces may end anywhere in a line or a character.
struct Text {
    std::string bytes;
};

/// A warning about the input, which is kept with the session. Session files store the kinds' numbers.
struct Note {
    enum class Kind : std::uint8_t {
        Input = 0, ///< About a detail of one input format. Only this kind has a text, which its decoder writes.
        LogTextMissing = 1,
        TooManyNames = 2,
        TooManyLanes = 3,
        TooManyPaths = 4,
        ClockRateBorrowed = 5,
        ValuesNotFinite = 6,
        SizeLimitPassed = 7,
        EventsLost = 8, ///< From an input without totals, so calls are missing.
    };
    Kind kind = Kind::Input;
    std::string text;

    bool operator==(const Note &) const = default;
};

enum class ClockKind : std::uint8_t { Dwt = 0, SysTick = 1, Desktop = 2, User = 3, Mcycle = 4 };

/// What an input can tell, as its decoder declares it. Later stages ask this, and never which format the input had.
struct Capabilities {
    bool totals = true;    ///< Reports carry each counter's totals. Without them, every span is in the input.
    bool nesting = true;   ///< It tells which call ran inside which, and so net and self time.
    bool uptime = true;    ///< Frames come regularly and carry the board's running clock. A new start is a reboot.
    bool taskTimes = true; ///< The run times of tasks are in ticks of the board's clock.

    bool operator==(const Capabilities &) const = default;
};

/// The board's clock and the probe's settings. The first of a boot must arrive before any figure can be placed in time.
struct DeviceInfo {
    std::uint64_t clockHz = 0;
    ClockKind clock = ClockKind::Dwt;
    std::uint32_t maxCounters = 0;
    bool sendsSpans = true;
    bool takesCommands = false;
    Ticks costPerSpan = 0; ///< One empty start and stop, as the probe measured itself.
    Capabilities capabilities;
    bool countsCycles = true; ///< False if the ticks are just a unit of time.
    bool rateKnown = true;    ///< False if `clockHz` is a stand-in.
    bool timed = true;        ///< False if the times of frames only put them in order.
    bool followsInit = false; ///< The boot began with a second PERF_Init, and not with a reset of the board.
    std::uint8_t clockBits = 32;
};

struct Name {
    Key key{};
    CounterKind kind = CounterKind::Code;
    std::string text;
    /// If set, this identifies the counter instead of the text. Two static functions named `init` then stay apart.
    std::optional<CodeAddress> address;
};

/// Counts of a counter's calls by elapsed time, since the boot. Each count is kept modulo 65,536.
struct DurationBuckets {
    static constexpr std::size_t size = 20;

    std::uint8_t shift = 0; ///< Fixed from the counter's first call to the end of the boot.
    std::array<std::uint16_t, size> counts{};

    constexpr Ticks lowest(std::size_t bucket) const { return bucket == 0 ? 0 : Ticks{1} << (shift + bucket); }
    constexpr Ticks highest(std::size_t bucket) const
    {
        return bucket + 1 == size ? ~Ticks{0} : lowest(bucket + 1) - 1;
    }
};

/// A counter's statistics from the boot to its frame's time. PERF_Reset does not lower them.
struct Report {
    Key key{};
    std::uint64_t calls = 0;
    Ticks sum = 0;   ///< Elapsed time over every call.
    Ticks total = 0; ///< The same without recursive calls.
    Ticks net = 0;   ///< Without recursive calls.
    Ticks self = 0;
    Ticks min = 0;
    Ticks max = 0;
    Ticks recentMin = 0; ///< Of the calls since the previous report was sent; meaningless if there were none.
    Ticks recentMax = 0;
    std::uint64_t misses = 0;
    Ticks budget = 0; ///< 0 if there is none.
    bool enabled = true;
    bool recentKnown = true;
    bool sumsExact = true; ///< False if they were worked out from a rounded mean.
    std::optional<DurationBuckets> buckets{};
    bool doubtful = false;        ///< The time of some call may be wrong. Health gives the reason.
    bool newlyDoubtful = false;   ///< The same, for the calls since the previous report that arrived.
    bool incomplete = false;      ///< A start was refused or never stopped, so calls are missing.
    bool newlyIncomplete = false; ///< The same, since the previous report that arrived.
};

struct Span {
    Key key{};
    Key context = mainContext; ///< For the span of an interrupt or a task, its own key.
    Ticks end = 0;
    Ticks elapsed = 0;
    Ticks net = 0;
    Ticks self = 0;
    std::uint8_t depth = 0; ///< How many spans of its context were open at its start. A task's turns do not count.
    bool recursive = false; ///< It began inside another span of its counter and context.
    bool captured = false;  ///< Sent for being near a spike, so no fair sample. No span is sent twice.
    bool afterGap = false;  ///< The board dropped spans of this core just before this one.
    bool doubtful = false;  ///< It was open during a fault of the clock, so its times are a guess.
};

/// A span that had not ended at its frame's time. It is repeated with the reports while that lasts.
struct OpenSpan {
    Key key{};
    Ticks start = 0;
    Key context = mainContext;
    std::uint8_t depth = 0;
};

enum class FaultKind : std::uint8_t {
    StopWithoutStart = 0,
    TooDeep = 1,
    TooManyCounters = 2,
    NamePoolFull = 3,
    NeverStopped = 4,
    PollChangedCore = 5,
    Overrun = 6, ///< No misuse: a latency began again before it had ended, and each start had its stop.
};

/// A misuse of the probe, counted since the boot.
struct Fault {
    FaultKind kind = FaultKind::StopWithoutStart;
    std::uint64_t count = 0; ///< Of this kind, under any name.
    std::string name;        ///< The latest offender.
};

/// The probe's own state, counted since the boot.
struct Health {
    bool clockStuck = false;
    std::uint64_t clockRestarts = 0;     ///< How often the counter was found switched off, and switched on again.
    std::uint64_t textDropped = 0;       ///< Bytes of PERF_Text that found no room.
    std::uint64_t eventsDropped = 0;     ///< Values and log lines that found no room.
    std::uint64_t resets = 0;            ///< Calls of PERF_Reset.
    Ticks pollTime = 0;                  ///< Spent packing frames in PERF_Poll.
    Ticks pollTimeInCode = 0;            ///< The part of that inside a span, an interrupt or a task that is not idle.
    std::uint64_t clockStepsBack = 0;    ///< How often the clock was zeroed or stepped back.
    std::uint32_t readingBeforeStep = 0; ///< The clock's value before the latest such step.
    std::uint64_t clockJumps = 0;        ///< How often over half a wrap passed between two readings.
    std::uint64_t lateTicks = 0;         ///< How often SysTick's interrupt was held up, so that periods may be lost.
    bool tickMissing = false;            ///< SysTick is the clock, and its handler does not call PERF_Tick.
    bool callsLostAtInit = false;        ///< PERF_Init could not send all the last reports of the boot before.
    bool budgetRefused = false;          ///< PERF_SetBudget found no room for its counter.
};

struct Value {
    Key key{};
    Ticks at = 0;
    double number = 0;
};

/// A PERF_LOG line. With a dictionary, `text` is filled in before the record reaches the builder.
struct Log {
    Ticks at = 0;
    std::uint32_t format = 0;
    std::vector<std::uint32_t> arguments;
    std::string text;
    /// If set, the line belongs to the Crash before it, and `at` counts back from that crash.
    std::optional<std::uint8_t> crashPiece{};
};

/// Tells the firmware's build from others, so that a log dictionary can be matched to it.
struct BuildMark {
    std::uint64_t mark = 0;
};

struct TaskState {
    Key key{};
    bool idle = false;
    std::int64_t stackFreeBytes = -1; ///< The least ever; negative if unknown.
    std::optional<std::int32_t> priority{};
};

/// Follows the report that a row of a printed table has become.
struct PrintedRow {
    Key key{};
    PrintedFigures figures;
};

/// The board's number for a kernel object, for one boot. 0 is none, or one that found no room.
enum class ObjectNumber : std::uint8_t {};

/// As the session's KernelEvent. Where that has no task, this has mainContext.
struct KernelEvent {
    Ticks at = 0;
    KernelEventKind kind = KernelEventKind::Woken;
    Key task = mainContext;
    Key other = mainContext;
    ObjectNumber object{};
    WaitReason reason = WaitReason::Other;
    std::uint16_t priority = 0;
    Ticks lateBy = 0;
    bool captured = false;
    bool afterGap = false;
};

/// A task's state at its frame's time, and its totals since the boot. They include the wait that is going on.
struct KernelTask {
    Key key{};
    TaskPhase phase = TaskPhase::Ready;
    WaitReason reason = WaitReason::Other;
    ObjectNumber object{};
    Ticks inPhase = 0; ///< How long it has been ready or blocked.
    std::uint16_t priority = 0;
    std::uint16_t basePriority = 0;
    std::uint32_t stackBytes = 0; ///< 0 if unknown.
    std::uint32_t inheritances = 0;
    Ticks ready = 0;
    Ticks readyMax = 0;
    Ticks blocked = 0;
};

/// As the session's KernelObject, since the boot. The counts wrap.
struct KernelObject {
    ObjectNumber number{};
    ObjectKind kind = ObjectKind::Mutex;
    bool isLock = false;
    std::string name{};
    std::uint32_t capacity = 0;
    std::uint32_t peak = 0;
    std::uint32_t uses = 0;
    std::uint32_t contended = 0;
    std::uint32_t failures = 0;
    std::uint32_t inversions = 0;
    Key holder = mainContext;
    Ticks heldFor = 0;
    Ticks holdMax = 0;
    Ticks waitMax = 0;
};

/// Kernel objects that found no room, since the boot.
struct RefusedObjects {
    std::uint32_t count = 0;
};

/// The times from one start of a counter to the next, since the boot.
struct Period {
    Key key{};
    Ticks nominal = 0;
    Ticks tolerance = 0;
    std::uint64_t periods = 0;
    std::uint64_t late = 0;
    Ticks sum = 0;
    Ticks min = 0;
    Ticks max = 0;
    Ticks recentMin = 0; ///< Since the previous such record was sent.
    Ticks recentMax = 0;
    Ticks reference = 0;                    ///< Fixed for the boot.
    std::array<std::uint64_t, 2> squares{}; ///< Of the periods' distances from `reference`; the low half first.
    bool squaresKnown = true;               ///< False once a distance has passed 32 bits.
};

/// A call of PERF_Crash. It is repeated, each time with some of its numbered pieces after it.
struct Crash {
    std::uint32_t id = 0;
    bool afterReset = false; ///< It happened in an earlier boot.
    std::uint64_t clockHz = 1;
    Ticks at = 0;
    CrashSite site{};
};

/// A piece of the Crash before it, in that crash's ticks.
struct CrashSpan {
    std::uint8_t piece = 0;
    bool open = false;
    CounterKind kind = CounterKind::Code;
    Ticks startedBefore = 0;
    Ticks elapsed = 0;
    std::string name{};
    std::string context{};
};

struct Heap {
    std::uint64_t usedBytes = 0;
    std::uint64_t peakBytes = 0;
    std::uint64_t failures = 0;
};

/// The DWT's 8-bit counters, summed since the boot over those spans that were too short for them to wrap.
struct EventCounts {
    Key key{};
    std::uint64_t calls = 0;
    std::array<std::uint64_t, 5> sums{}; ///< CPI, exception, sleep, load/store, fold.
};

/// One look at what the core was doing.
struct Sample {
    Ticks at = 0;
    Key context = mainContext;   ///< The task or interrupt, if the source has a name for it.
    std::uint16_t exception = 0; ///< The number of the running interrupt handler, as in IPSR; 0 outside handlers.
    std::uint32_t count = 1;     ///< How many equal samples this stands for.
    /// The sampling periods since the sample before. It is the sample's weight if masked interrupts held it up, which
    /// `masked` or the firmware's code tells. Any other sample weighs 1.
    float periods = 1;
    /// Multiplies that weight. On a full link the probe sends a random one of several samples, which then stands for
    /// them all. It still counts as one sample.
    float scale = 1;
    /// The counters of the context's open spans, innermost first, if the source knows them.
    std::optional<std::vector<Key>> openCounters{};
    bool masked = false;
    bool asleep = false; ///< The core slept, and the source cannot tell where. `stack` is ignored.
    /// The 16 bits of code at the PC, which tell the running build from another. A few samples with them are enough.
    std::optional<std::uint16_t> code{};
    SampledStack stack{};
};

/// How a core is sampled. It may be repeated.
struct Sampling {
    SamplingMethod method = SamplingMethod::Timer;
    std::uint64_t lost = 0; ///< Samples that were taken and could not be sent, since the boot.
};

} // namespace cyclesight::record

namespace cyclesight {

using Record =
    std::variant<record::Frame, record::Span, record::Report, record::Name, record::DeviceInfo, record::Health,
                 record::Fault, record::OpenSpan, record::Value, record::Log, record::BuildMark, record::TaskState,
                 record::Heap, record::EventCounts, record::Text, record::Noise, record::Damage, record::UnknownVersion,
                 record::Note, record::Sample, record::Sampling, record::KernelEvent, record::KernelTask,
                 record::KernelObject, record::RefusedObjects, record::Period, record::Crash, record::CrashSpan,
                 record::PrintedRow>;
using Records = std::vector<Record>;

} // namespace cyclesight
