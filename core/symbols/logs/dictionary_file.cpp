#include "model/input_error.h"
#include "model/messages.h"
#include "symbols/logs/log_dictionary.h"

#include <gelf.h>
#include <rapidjson/document.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/prettywriter.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace cyclesight {
namespace {

constexpr std::string_view sectionName = "perf_log_formats";
constexpr const char *versionField = "cyclesight_log_dictionary";
constexpr std::uintmax_t largestFile = 1U << 30;

std::string contentOf(const std::filesystem::path &path)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > largestFile) {
        throw InputError(withArguments(
            Messages::tr("%1 is over 1 GiB, which is too large for a firmware or a log dictionary."), {path.string()}));
    }
    std::string content(error ? 0 : size, '\0');
    if (error || !std::ifstream(path, std::ios::binary).read(content.data(), std::ssize(content))) {
        throw InputError(withArguments(error ? Messages::tr("Cannot read %1: %2.") : Messages::tr("Cannot read %1."),
                                       {path.string(), error.message()}));
    }
    return content;
}

LogFormats splitSection(std::string_view section)
{
    std::set<std::string> formats;
    for (std::size_t start = 0; start < section.size();) {
        const std::size_t end = std::min(section.find('\0', start), section.size());
        formats.emplace(section.substr(start, end - start));
        start = end + 1;
    }
    return {section.size(), {formats.begin(), formats.end()}};
}

LogFormats fromElf(std::string &content, const std::string &name)
{
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(content.data(), content.size()), elf_end);
    std::size_t names = 0;
    if (!elf || elf_getshdrstrndx(elf.get(), &names) != 0 || elf_nextscn(elf.get(), nullptr) == nullptr) {
        throw InputError(withArguments(Messages::tr("%1 is a damaged ELF file, or one without sections."), {name}));
    }
    for (Elf_Scn *section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
        GElf_Shdr header;
        const char *const found =
            gelf_getshdr(section, &header) != nullptr ? elf_strptr(elf.get(), names, header.sh_name) : nullptr;
        const Elf_Data *const data = found != nullptr && found == sectionName ? elf_rawdata(section, nullptr) : nullptr;
        if (data != nullptr && data->d_buf != nullptr) {
            return splitSection({static_cast<const char *>(data->d_buf), data->d_size});
        }
    }
    return {};
}

bool isListOfStrings(const rapidjson::Value &list)
{
    return list.IsArray() && std::all_of(list.Begin(), list.End(), [](const auto &item) { return item.IsString(); });
}

LogFormats fromJson(const std::string &content, const std::string &name)
{
    rapidjson::MemoryStream bytes(content.data(), content.size());
    rapidjson::Document document;
    // An editor or a shell may have saved it with a byte order mark, or as UTF-16.
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> text(bytes);
    document.ParseStream<rapidjson::kParseIterativeFlag, rapidjson::AutoUTF<unsigned>>(text);
    if (document.HasParseError() || !document.IsObject() || !document.HasMember(versionField)) {
        throw InputError(withArguments(Messages::tr("%1 is neither an ELF file nor a whole log dictionary."), {name}));
    }
    const rapidjson::Value &version = document[versionField];
    if (!version.IsUint64() || version.GetUint64() == 0) {
        throw InputError(withArguments(Messages::tr("%1 is a damaged log dictionary: \"%2\" must be its version, 1."),
                                       {name, versionField}));
    }
    if (version.GetUint64() > 1) {
        throw InputError(
            withArguments(Messages::tr("%1 is a log dictionary from a newer version of Cyclesight."), {name}));
    }
    const bool marked = document.HasMember("build_mark") && document["build_mark"].IsUint64();
    if (!marked || !document.HasMember("formats") || !isListOfStrings(document["formats"])) {
        throw InputError(withArguments(
            Messages::tr("%1 needs a number in \"build_mark\" and a list of strings in \"formats\"."), {name}));
    }
    LogFormats formats{.buildMark = document["build_mark"].GetUint64()};
    for (const rapidjson::Value &format : document["formats"].GetArray()) {
        formats.formats.emplace_back(format.GetString(), format.GetStringLength());
    }
    return formats;
}

} // namespace

LogFormats readLogFormats(const std::filesystem::path &path)
{
    std::string content = contentOf(path);
    return content.starts_with(ELFMAG) ? fromElf(content, path.string()) : fromJson(content, path.string());
}

std::string logFormatsAsJson(const LogFormats &formats)
{
    rapidjson::StringBuffer text;
    rapidjson::PrettyWriter writer(text);
    writer.StartObject();
    writer.Key(versionField);
    writer.Int(1);
    writer.Key("build_mark");
    writer.Uint64(formats.buildMark);
    writer.Key("formats");
    writer.StartArray();
    for (const std::string &format : formats.formats) {
        writer.String(format.data(), static_cast<rapidjson::SizeType>(format.size()));
    }
    writer.EndArray();
    writer.EndObject();
    return std::string(text.GetString(), text.GetSize()) + "\n";
}

} // namespace cyclesight
