#include "store/attachments/attached_symbols.h"

#include "store/file/block_tables.h"
#include "store/file/session_file.h"
#include "store/read/stored_session.h"

namespace cyclesight {
namespace {

/// The name and the bytes.
using StoredSymbols = std::pair<std::string, std::string>;

} // namespace

std::shared_ptr<const SessionSymbols> keptSymbolsOf(const Session &session)
{
    std::shared_ptr<const SessionSymbols> symbols;
    if (const std::shared_ptr<SessionFile> &file = fileOf(session)) {
        file->read([&](Database &database) {
            if (const std::optional<Bytes> block = readBlock(database, SessionFile::SymbolsKey)) {
                auto [name, bytes] = decodeBlock<StoredSymbols>(*block, file->formatVersion());
                symbols = std::make_shared<const SessionSymbols>(std::move(name), std::move(bytes));
            }
        });
    }
    return symbols;
}

std::shared_ptr<const SessionSymbols> symbolsOf(const Session &session)
{
    if (!fileOf(session)) {
        return nullptr;
    }
    auto &symbols = fileOf(session)->symbols;
    const std::lock_guard lock(symbols.mutex);
    if (!symbols.current) {
        symbols.current = keptSymbolsOf(session);
    }
    return symbols.current;
}

void useSymbols(const Session &session, std::shared_ptr<const SessionSymbols> symbols)
{
    if (const std::shared_ptr<SessionFile> &file = fileOf(session)) {
        const std::lock_guard lock(file->symbols.mutex);
        file->symbols.current = std::move(symbols);
    }
}

void keepSymbols(const Session &session, const std::shared_ptr<const SessionSymbols> &symbols)
{
    if (!symbols || !needsSymbols(session)) {
        return;
    }
    useSymbols(session, symbols);
    // A larger block could not be read again. The file then has to be given each time.
    constexpr std::size_t maxKeptBytes = 250 << 20;
    if (symbols->bytes().size() <= maxKeptBytes) {
        SessionFile &file = requireFileOf(session);
        const Bytes block = encodeBlock(StoredSymbols(symbols->name(), symbols->bytes()), file.formatVersion());
        file.writeAside([&](Database &database) { writeBlock(database, SessionFile::SymbolsKey, {}, block); });
    }
}

} // namespace cyclesight
