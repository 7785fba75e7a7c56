#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

namespace cyclesight {

class FirmwareImage;

/// What a session needs of an ELF file to name its samples: the code, the symbols and the debug information. Sections
/// that hold only data are zeroed. Any thread may use it.
class SessionSymbols {
public:
    /// Quick, because nothing is indexed yet. Null if the file is no ELF file. Throws InputError or Cancelled.
    static std::shared_ptr<const SessionSymbols> read(const std::filesystem::path &file);

    SessionSymbols(std::string name, std::string bytes);
    ~SessionSymbols();

    /// Of the file, without its folders.
    const std::string &name() const { return m_name; }
    const std::string &bytes() const { return m_bytes; }
    /// The first call builds it, and may throw InputError or Cancelled.
    const FirmwareImage &image() const;

private:
    std::string m_name;
    std::string m_bytes;
    mutable std::mutex m_mutex;
    mutable std::unique_ptr<const FirmwareImage> m_image;
};

} // namespace cyclesight
