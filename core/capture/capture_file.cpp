#include "capture/capture_file.h"

#include "model/input_error.h"
#include "store/attachments/attached_firmware.h"
#include "store/read/stored_session.h"

namespace cyclesight {

CaptureFile::CaptureFile(const CaptureOptions &options)
{
    if (options.keep == CaptureOptions::Keep::Unsaved) {
        m_path = m_claim.emplace().file();
    } else if (options.keep == CaptureOptions::Keep::Named) {
        m_path = options.file;
    }
    try {
        m_session = m_builder.emplace(m_path, options.source.name.toStdString()).snapshot();
        if (options.firmware) {
            attachFirmware(m_session, *options.firmware);
        }
    } catch (const InputError &) {
        // An empty file would stand in the way of the next try.
        m_session = {};
        m_builder.reset();
        if (std::error_code ignored; std::filesystem::is_regular_file(m_path, ignored)) {
            removeSession(m_path);
        }
        throw;
    }
    m_reader.emplace(*m_builder);
    if (options.maxBytes) {
        m_builder->limitSize(*options.maxBytes);
    }
}

void CaptureFile::setLogFormats(const LogFormats &formats)
{
    if (m_reader) {
        m_reader->setLogFormats(formats);
    }
}

void CaptureFile::read(const QByteArray &bytes, std::optional<SessionBuilder::WallTime> arrival)
{
    m_reader->read(bytes, arrival);
    m_lastByte = bytes.isEmpty() ? m_lastByte : bytes.back();
    m_unseen = true;
}

void CaptureFile::markLinkLost()
{
    m_reader->finish();
    m_builder->markLinkLost();
    m_unseen = true;
}

void CaptureFile::endConnection()
{
    // After a whole frame nothing is pending, and the sequence numbers will tell if frames are lost in between.
    if (m_lastByte == 0) {
        return;
    }
    if (m_lastByte != '\n') {
        read("\n", std::chrono::system_clock::now());
    }
    m_reader->finish();
    m_unseen = true;
}

void CaptureFile::refresh(std::chrono::steady_clock::time_point now)
{
    if (m_reader->settle(std::chrono::system_clock::now()) || std::exchange(m_unseen, false)) {
        m_session = m_builder->snapshot();
        m_addresses = m_builder->addresses();
        m_uncommitted = true;
    }
    if (m_uncommitted && now - m_committedAt >= std::chrono::milliseconds(500)) {
        m_builder->commit();
        m_uncommitted = false;
        m_committedAt = now;
    }
}

void CaptureFile::finish()
{
    m_reader->finish();
    m_session = m_builder->finish();
    m_reader.reset();
    m_builder.reset();
    if (m_claim && holdsNothing(m_session)) {
        removeSession(std::exchange(m_path, {}));
        m_claim.reset();
    }
}

void CaptureFile::abandon()
{
    m_reader.reset();
    m_builder.reset();
    try {
        m_session = backToLastCommit(m_session);
    } catch (const InputError &) {
        // A temporary file's commits need not have reached the disk. The caller has the error that matters.
        m_session = {};
    }
}

void CaptureFile::saveAs(const std::filesystem::path &file)
{
    std::error_code ignored;
    if (std::filesystem::equivalent(file, m_path, ignored)) {
        return;
    }
    const bool hadName = saved();
    const bool live = m_builder.has_value();
    if (live) {
        m_builder->moveTo(file);
    } else {
        saveSession(m_session, file);
    }
    const std::filesystem::path previous = std::exchange(m_path, file);
    if (m_claim && !live) {
        removeSession(previous);
    }
    m_claim.reset();
    if (hadName && live) {
        saveSession(m_builder->snapshot(), previous);
    }
}

} // namespace cyclesight
