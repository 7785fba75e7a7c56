// Edits the blocks of a session inside their compression and checksums, and asks every query of the result.
#include "fuzz/fuzzer.h"
#include "model/input_error.h"
#include "support/every_answer.h"
#include "support/session_editor.h"

namespace cyclesight::fuzz {
namespace {

test::SessionEditor &sharedEditor()
{
    static test::SessionEditor editor;
    return editor;
}

} // namespace

std::vector<Input> seeds()
{
    std::vector<Input> inputs;
    for (std::size_t block = 0; block < sharedEditor().blockCount(); block += 3) {
        Input &edit = inputs.emplace_back(test::SessionEditor::editBytes, 1);
        edit[0] = static_cast<std::uint8_t>(block);
    }
    return inputs;
}

void tryInput(std::span<const std::uint8_t> input)
{
    Session session;
    try {
        session = sharedEditor().open(input);
    } catch (const InputError &) {
        return;
    }
    test::everyAnswerOf(session);
}

} // namespace cyclesight::fuzz
