#pragma once

#include "store/write/session_builder.h"

#include <functional>
#include <map>
#include <random>

namespace cyclesight::test {

/// The records of a seeded random firmware with tasks, interrupts, recursion, a sequence, values and a heap, and the
/// truth beside them.
class SimulatedKernel {
public:
    static constexpr double hz = 168e6;

    struct Options {
        unsigned seed = 1;
        Seconds length{5};
        std::uint8_t cores = 1;
        bool tasks = true; ///< If not, all runs in the main loop.
        double shareOfSpansSent = 1;
    };
    struct Call {
        std::string name;
        CounterKind kind = CounterKind::Code;
        std::uint8_t core = 0;
        std::vector<std::string> stack; ///< Its task, "main loop" or "interrupts", its callers, and itself.
        record::Span span;

        Seconds start() const { return Seconds(static_cast<double>(span.end - span.elapsed) / hz); }
        Seconds end() const { return Seconds(static_cast<double>(span.end) / hz); }
    };
    struct Point {
        std::string name;
        Seconds at{};
        double number = 0;
    };

    explicit SimulatedKernel(const Options &options);

    /// A frame with its records each, in the order of sending.
    const std::vector<Records> &frames() const { return m_frames; }
    /// Finished, in that file or a temporary one.
    Session session(const std::filesystem::path &file = {}) const;
    const std::vector<Call> &calls() const { return m_calls; }
    const std::vector<Point> &points() const { return m_points; }

    /// Of any length from a ten-thousandth of the session up.
    static TimeRange randomRange(std::mt19937 &random, const Session &session);

private:
    void runCore();
    void turn(const std::string &task, const std::function<void()> &body);
    void call(const std::string &name, double microseconds, const std::function<void()> &children = {},
              CounterKind kind = CounterKind::Code);
    void work(double microseconds);
    void interrupt();
    void parse(int depth);
    void upload();
    void finish(const std::string &name, CounterKind kind, record::Span span);
    void plot(const std::string &name, double number);
    void sendFrame(bool withReports);
    record::Key key(const std::string &name, CounterKind kind);
    bool chance(double probability) { return std::bernoulli_distribution(probability)(m_random); }

    struct Core {
        std::uint8_t number = 0;
        record::Ticks now = 0;
        record::Ticks preempted = 0; ///< A running sum of the time in interrupts.
        record::Ticks inChildren = 0;
        record::Key context = record::mainContext;
        std::vector<std::string> stack{"main loop"};
        std::map<std::string, record::Key> keys;
        std::map<record::Key, record::Report> reports;
        Records unsent;
        bool sendsSpans = true;
        bool dropped = false;
    };

    Options m_options;
    std::mt19937 m_random;
    Core m_core;
    std::vector<Records> m_frames;
    std::vector<Call> m_calls;
    std::vector<Point> m_points;
};

} // namespace cyclesight::test
