#pragma once

#include "decoders/probe/frame_decoder.h"
#include "model/records.h"

#include <map>
#include <span>

namespace cyclesight::test {

/// The records in some bytes of the wire, with look-ups by name for one boot.
class Received {
public:
    explicit Received(std::span<const std::uint8_t> bytes, std::size_t bytesAFeed = SIZE_MAX)
    {
        FrameDecoder decoder;
        for (; !bytes.empty(); bytes = bytes.subspan(std::min(bytesAFeed, bytes.size()))) {
            decoder.feed(bytes.first(std::min(bytesAFeed, bytes.size())), m_records);
        }
        decoder.finish(m_records);
    }

    const Records &records() const { return m_records; }

    /// The records of one type; with `core`, only from that core's frames.
    template <typename Type>
    std::vector<Type> all(int core = -1) const
    {
        std::vector<Type> found;
        int present = -1;
        for (const Record &record : m_records) {
            if (const auto *frame = std::get_if<record::Frame>(&record)) {
                present = frame->core;
            }
            if (const auto *wanted = std::get_if<Type>(&record); wanted != nullptr && (core < 0 || core == present)) {
                found.push_back(*wanted);
            }
        }
        return found;
    }

    template <typename Type>
    Type last() const
    {
        const std::vector<Type> found = all<Type>();
        return found.empty() ? Type{} : found.back();
    }

    /// The latest record of that name; its key is mainContext if there is none.
    record::Name name(const std::string &text, int core = -1) const
    {
        record::Name found{.key = record::mainContext};
        for (const record::Name &name : all<record::Name>(core)) {
            found = name.text == text ? name : found;
        }
        return found;
    }

    template <typename Type>
    std::vector<Type> of(const std::string &text, int core = -1) const
    {
        std::vector<Type> found = all<Type>(core);
        std::erase_if(found, [key = name(text, core).key](const Type &item) { return item.key != key; });
        return found;
    }

    record::Report report(const std::string &text, int core = -1) const
    {
        const std::vector<record::Report> reports = of<record::Report>(text, core);
        return reports.empty() ? record::Report{} : reports.back();
    }

    std::map<record::FaultKind, record::Fault> faults() const
    {
        std::map<record::FaultKind, record::Fault> latest;
        for (const record::Fault &fault : all<record::Fault>()) {
            latest[fault.kind] = fault;
        }
        return latest;
    }

    std::string text() const
    {
        std::string joined;
        for (const record::Text &piece : all<record::Text>()) {
            joined += piece.bytes;
        }
        return joined;
    }

private:
    Records m_records;
};

} // namespace cyclesight::test
