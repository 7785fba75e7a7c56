#pragma once

#include "decoders/registry/input_decoder.h"
#include "model/input_error.h"

#include <QStringList>

#include <algorithm>
#include <map>

namespace cyclesight::test {

/// The records that an input gives, in whatever format it is recognised.
class DecodedRecords {
public:
    explicit DecodedRecords(const InputInfo &input)
        : decoder(input, [this](Records &batch) { records.insert(records.end(), batch.begin(), batch.end()); })
    {
    }

    /// Of a whole file, which comes in pieces of `step` bytes.
    DecodedRecords(const InputInfo &input, const QByteArray &bytes, qsizetype step = 65536) : DecodedRecords(input)
    {
        try {
            for (qsizetype at = 0; at < bytes.size(); at += step) {
                decoder.feed(bytes.mid(at, step).toStdString(), std::nullopt);
            }
            decoder.finish();
            refusal = decoder.foundData() ? "" : QString::fromStdString(decoder.whyNoData());
        } catch (const InputError &error) {
            refusal = error.what();
        }
    }

    template <typename Kind>
    std::vector<Kind> all() const
    {
        std::vector<Kind> found;
        for (const Record &each : records) {
            if (const auto *one = std::get_if<Kind>(&each)) {
                found.push_back(*one);
            }
        }
        return found;
    }

    QString nameOf(record::Key key) const
    {
        QString text = key == record::mainContext ? "main" : "";
        for (const record::Name &name : all<record::Name>()) {
            text = name.key == key ? QString::fromStdString(name.text) : text;
        }
        return text;
    }

    /// Each as "NAME in CONTEXT START-END net N self N", and what else is true of it.
    QStringList spans() const
    {
        QStringList lines;
        for (const record::Span &span : all<record::Span>()) {
            lines += QString("%1%2 %3-%4 net %5 self %6%7%8%9")
                         .arg(nameOf(span.key), span.context == span.key ? "" : " in " + nameOf(span.context))
                         .arg(span.end - span.elapsed)
                         .arg(span.end)
                         .arg(span.net)
                         .arg(span.self)
                         .arg(span.depth == 0 ? "" : " depth " + QString::number(span.depth),
                              span.afterGap ? " after a gap" : "", span.doubtful ? " doubtful" : "");
        }
        return lines;
    }

    std::map<std::uint32_t, std::uint64_t> samplesByPc() const
    {
        std::map<std::uint32_t, std::uint64_t> counts;
        for (const record::Sample &sample : all<record::Sample>()) {
            counts[sample.stack.pc] += sample.count;
        }
        return counts;
    }

    QString text() const
    {
        std::string joined;
        for (const record::Text &piece : all<record::Text>()) {
            joined += piece.bytes;
        }
        return QString::fromStdString(joined);
    }

    /// Those with a text of their own.
    QString notes() const
    {
        QString joined;
        for (const record::Note &note : all<record::Note>()) {
            joined += QString::fromStdString(note.text);
        }
        return joined;
    }

    bool lostEvents() const
    {
        return std::ranges::count(all<record::Note>(), record::Note::Kind::EventsLost, &record::Note::kind) != 0;
    }

    Records records;
    InputDecoder decoder;
    QString refusal;
};

} // namespace cyclesight::test
