#include "model/input_error.h"
#include "model/messages.h"
#include "symbols/elf/elf_file.h"
#include "symbols/logs/log_dictionary.h"
#include "symbols/logs/log_format.h"

#include <rapidjson/document.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/prettywriter.h>

#include <algorithm>
#include <set>

namespace cyclesight {
namespace {

constexpr const char *versionField = "cyclesight_log_dictionary";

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
    if (text.GetType() == rapidjson::kUTF8) {
        // Without decoding, because a format such as "\xB0" need not be valid UTF-8.
        document.Parse<rapidjson::kParseIterativeFlag>(content.data(), content.size());
    } else {
        document.ParseStream<rapidjson::kParseIterativeFlag, rapidjson::AutoUTF<unsigned>>(text);
    }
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

LogFormats logFormatsIn(const ElfFile &elf)
{
    const std::optional<std::string> section = elf.readSection(logFormatsSection);
    if (!section || elf.sections().empty()) {
        refuseFirmwareFile(elf.path(), Messages::tr("the ELF file is damaged, or has no sections."));
    }
    // The probe puts this byte before the source text of a literal with escapes. Any other entry is plain text.
    constexpr std::string_view literalMarker = "\xFF";
    std::set<std::string> formats;
    for (std::string_view rest = *section; !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find('\0'));
        const bool isLiteral = entry.starts_with(literalMarker) && entry.ends_with('"');
        formats.insert(isLiteral ? evaluateStringLiteral(entry.substr(1)) : std::string(entry));
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    }
    return {section->size(), {formats.begin(), formats.end()}};
}

LogFormats readLogFormats(const std::filesystem::path &path)
{
    std::string content = readFirmwareBytes(path);
    if (looksLikeElf(content)) {
        return logFormatsIn(ElfFile(path, std::move(content)));
    }
    const std::u8string name = path.u8string();
    return fromJson(content, {name.begin(), name.end()});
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
