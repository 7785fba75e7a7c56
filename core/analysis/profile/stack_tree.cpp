#include "analysis/profile/stack_tree.h"

#include "symbols/firmware_image.h"
#include "symbols/unwind/unwinder.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace cyclesight {
namespace {

constexpr std::size_t maxStackNodes = 1'000'000;
constexpr std::size_t maxStackLines = 256;
constexpr std::size_t maxCachedStacks = 500'000;

/// With 64 bits, two different things of one profile do not get the same hash in practice.
std::uint64_t mixedInto(std::uint64_t hash, std::uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 29;
}

std::uint64_t hashOfContext(const SampleContext &context)
{
    return mixedInto(1, indexOf(context.counter) << 32 | std::uint64_t{context.exception} << 16 | context.core << 8U |
                            (context.unnamed ? 1U : 0U));
}

std::uint64_t hashOfStack(const Sample &sample, const SampleContext &context)
{
    const SampledStack &stack = sample.stack;
    std::uint64_t hash = mixedInto(hashOfContext(context), std::uint64_t{stack.bytesSeen} << 32 | stack.pc);
    hash = mixedInto(hash, stack.registers.size() << 8 | indexOf(stack.form) << 3 | (stack.reachesTop ? 4U : 0U) |
                               (sample.masked ? 2U : 0U) | (sample.asleep ? 1U : 0U));
    for (const std::uint32_t caller : stack.callers) {
        hash = mixedInto(hash, caller);
    }
    for (const auto *words : {&stack.registers, &stack.words}) {
        for (const SampledStack::Word &word : *words) {
            hash = mixedInto(hash, std::uint64_t{word.place} << 32 | word.value);
        }
    }
    return hash;
}

std::string addressName(std::uint32_t address)
{
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "0x%08x", address);
    return text.data();
}

} // namespace

/// Walks the tree of lines, and gives the profile its sums and its tree of functions.
class StackTree::Summing {
public:
    Summing(const StackTree &tree, Profile &profile)
        : m_tree(tree), m_profile(profile), m_openFunctions(profile.functions.size()),
          m_openLines(profile.lines.size()), m_openFiles(profile.files.size())
    {
    }

    /// `target` is the profile's node for it. Returns its total.
    SampleSum visit(const Node &node, std::uint32_t target)
    {
        ProfileLine &line = m_profile.lines[node.line];
        ProfileFunction &function = m_profile.functions[line.function];
        const int inFile = function.takesTime() ? 1 : 0;
        ++m_openFunctions[line.function];
        ++m_openLines[node.line];
        m_openFiles[line.file] += inFile;
        SampleSum total = node.self;
        for (std::uint32_t child = node.firstChild; child != 0; child = m_tree.m_nodes[child].nextSibling) {
            const Node &next = m_tree.m_nodes[child];
            total += visit(next, childOf(target, m_profile.lines[next.line].function));
        }
        // In a recursion only the outermost visit adds the total.
        add(function, node.self, total, --m_openFunctions[line.function] == 0);
        add(line, node.self, total, --m_openLines[node.line] == 0);
        m_openFiles[line.file] -= inFile;
        add(m_profile.files[line.file], node.self, total, inFile != 0 && m_openFiles[line.file] == 0);
        add(m_profile.nodes[target], node.self, total, true);
        return total;
    }

private:
    template <typename Row>
    static void add(Row &row, const SampleSum &self, const SampleSum &total, bool outermost)
    {
        row.self += self;
        row.total += outermost ? total : SampleSum{};
    }

    std::uint32_t childOf(std::uint32_t parent, std::uint32_t function)
    {
        std::vector<ProfileNode> &nodes = m_profile.nodes;
        const auto [entry, isNew] = m_children.try_emplace(std::uint64_t{parent} << 32 | function, nodes.size());
        if (isNew) {
            nodes[parent].children.push_back(entry->second);
            nodes.push_back({function, parent, mixedInto(nodes[parent].key, m_profile.functions[function].key)});
        }
        return entry->second;
    }

    const StackTree &m_tree;
    Profile &m_profile;
    std::vector<int> m_openFunctions;
    std::vector<int> m_openLines;
    std::vector<int> m_openFiles;
    NumberMap<std::uint32_t> m_children;
};

StackTree::StackTree(const FirmwareImage *image) : m_image(image), m_probeCode(image), m_files{{"", 0}}
{
    if (image != nullptr) {
        m_check.emplace(*image);
    }
}

std::pair<std::uint32_t, SampleSum> StackTree::add(const Sample &sample, const SampleContext &context,
                                                   SamplingMethod method)
{
    if (m_check && sample.code && !sample.asleep) {
        m_check->addCode(sample.stack.pc, *sample.code);
    }
    const std::uint64_t hash = hashOfStack(sample, context);
    auto cached = m_leaves.find(hash);
    if (cached == m_leaves.end()) {
        if (m_leaves.size() >= maxCachedStacks) {
            m_leaves.clear();
        }
        cached = m_leaves.emplace(hash, place(sample, context, method)).first;
    }
    const Leaf leaf = cached->second;
    const double weight = sample.scale * (leaf.masked ? sample.periods : 1);
    const SampleSum sum{sample.count, weight * sample.count, weight * weight * sample.count};
    m_nodes[leaf.node].self += sum;
    const std::uint32_t function = m_names.lines[m_nodes[leaf.node].line].function;
    m_names.functions[function].sleepWeight += leaf.slept ? sum.weight : 0;
    return {function, sum};
}

StackTree::Leaf StackTree::place(const Sample &sample, const SampleContext &context, SamplingMethod method)
{
    using Kind = ProfileFunction::Kind;
    const auto lineOfKind = [this](Kind kind) { return lineFor(functionFor({kind})); };
    std::uint32_t node = childOf(0, lineOfContext(context));
    if (sample.asleep) {
        return {childOf(node, lineOfKind(Kind::Asleep))};
    }

    const SampledStack &stack = sample.stack;
    const bool unwinds = stack.form == SampledStack::Form::Raw && m_image != nullptr;
    const bool isChain = stack.form == SampledStack::Form::WholeChain || stack.form == SampledStack::Form::CutChain;
    CallChain chain = unwinds ? unwind(*m_image, stack) : CallChain{{}, stack.form != SampledStack::Form::CutChain};
    if (isChain) {
        chain.callers = stack.callers;
    }
    m_names.hasCallers = m_names.hasCallers || unwinds || isChain;
    if (m_nodes.size() >= maxStackNodes && !chain.callers.empty()) {
        m_names.tooVaried = true;
        chain = {};
    }

    Site &innermost = siteAt(stack.pc, stack.pc);
    if (!std::exchange(innermost.sampled, true) && m_check) {
        m_check->addAddress(stack.pc, method != SamplingMethod::Histogram);
        innermost.unmasking = unmaskingBefore(*m_image, stack.pc);
        innermost.sleep = sleepBefore(*m_image, stack.pc);
    }
    // Only an interrupt can be held up. A debugger and the trace unit see into masked code.
    const std::optional<std::uint32_t> unmasking = method == SamplingMethod::Timer ? innermost.unmasking : std::nullopt;
    const bool masked = sample.masked || unmasking;
    const bool slept = innermost.sleep && !masked;
    // The PC may already belong to another line, or to another inlined function.
    const std::uint32_t cause = unmasking.value_or(innermost.sleep.value_or(stack.pc));

    std::vector<std::uint32_t> lines; // Innermost first.
    if (masked) {
        lines.push_back(lineOfKind(Kind::Masked));
    }
    const auto append = [&](const Site &site) {
        const auto first = m_siteLines.begin() + site.first;
        std::reverse_copy(first, first + site.count, std::back_inserter(lines));
    };
    append(siteAt(cause, cause));
    for (const std::uint32_t caller : chain.callers) {
        // A return address may already belong to the next line or function.
        const auto address =
            static_cast<std::uint32_t>(m_image != nullptr ? m_image->elf().codeAddress(caller) : caller);
        append(siteAt(address - 1, address));
    }
    if (!chain.complete || lines.size() > maxStackLines) {
        lines.resize(std::min(lines.size(), maxStackLines));
        lines.push_back(lineOfKind(Kind::UnknownCallers));
    }
    // The probe's outermost function stands for its inner ones, and for their masking.
    bool inProbe = false;
    std::for_each(lines.rbegin(), lines.rend(), [&](std::uint32_t line) {
        const ProfileFunction &function = m_names.functions[m_names.lines[line].function];
        if (!inProbe || (!function.isProbe() && function.kind != Kind::Masked)) {
            node = childOf(node, line);
            inProbe = function.isProbe();
        }
    });
    return {node, masked, slept};
}

StackTree::Site &StackTree::siteAt(std::uint32_t address, std::uint32_t shownAddress)
{
    const auto [entry, isNew] = m_sites.try_emplace(address);
    Site &site = entry.value();
    if (!isNew) {
        return site;
    }
    std::vector<SourceFrame> frames = m_image != nullptr ? m_image->framesAt(address) : std::vector<SourceFrame>();
    frames.resize(std::max<std::size_t>(frames.size(), 1));
    site = {static_cast<std::uint32_t>(m_siteLines.size()), static_cast<std::uint32_t>(frames.size())};
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
        if (const auto kind = m_probeCode.kindOf(frame->function, frame->definition.file);
            kind != ProfileFunction::Kind::Named) {
            m_siteLines.push_back(lineFor(functionFor({kind}), fileFor(frame->definition.file)));
            continue;
        }
        const std::uint32_t function = frame->function.empty()
                                           ? functionFor({ProfileFunction::Kind::Address, addressName(shownAddress)})
                                           : functionFor({.kind = ProfileFunction::Kind::Named,
                                                          .name = std::string(frame->function),
                                                          .file = fileFor(frame->definition.file),
                                                          .line = frame->definition.line,
                                                          .inlined = frame != frames.rbegin()});
        const SourceLine &position = frame->position;
        m_siteLines.push_back(position.file.empty() ? lineFor(function, m_names.functions[function].file)
                                                    : lineFor(function, fileFor(position.file), position.line));
    }
    return site;
}

std::uint32_t StackTree::fileFor(std::string_view path)
{
    const auto [entry, isNew] = m_files.try_emplace(path, m_names.files.size());
    if (isNew) {
        m_names.files.push_back({std::string(path)});
    }
    return entry->second;
}

std::uint32_t StackTree::functionFor(ProfileFunction function)
{
    const std::hash<std::string> hashOf;
    function.key = mixedInto(hashOfContext(function.context), indexOf(function.kind) << 32 | function.line);
    function.key = mixedInto(mixedInto(function.key, hashOf(function.name)), hashOf(m_names.files[function.file].path));
    const auto [entry, isNew] = m_functions.try_emplace(function.key, m_names.functions.size());
    if (isNew) {
        m_names.functions.push_back(std::move(function));
    } else if (!function.inlined) {
        m_names.functions[entry->second].inlined = false;
    }
    return entry->second;
}

std::uint32_t StackTree::lineFor(std::uint32_t function, std::uint32_t file, std::uint32_t line)
{
    const auto [entry, isNew] =
        m_lines.try_emplace(mixedInto(mixedInto(0, function), std::uint64_t{file} << 32 | line), m_names.lines.size());
    if (isNew) {
        m_names.lines.push_back({function, file, line});
    }
    return entry->second;
}

std::uint32_t StackTree::lineOfContext(const SampleContext &context)
{
    const auto [entry, isNew] = m_contextLines.try_emplace(context);
    if (isNew) {
        entry->second = lineFor(functionFor({.kind = ProfileFunction::Kind::Context, .context = context}));
    }
    return entry->second;
}

std::uint32_t StackTree::childOf(std::uint32_t node, std::uint32_t line)
{
    const auto [entry, isNew] = m_children.try_emplace(std::uint64_t{node} << 32 | line, m_nodes.size());
    if (isNew) {
        const std::uint32_t sibling = std::exchange(m_nodes[node].firstChild, entry->second);
        m_nodes.push_back({line, 0, sibling});
    }
    return entry->second;
}

void StackTree::fill(Profile &profile, const Session &session) const
{
    profile.functions = m_names.functions;
    profile.lines = m_names.lines;
    profile.files = m_names.files;
    profile.hasCallers = m_names.hasCallers;
    profile.tooVaried = m_names.tooVaried;
    for (const auto &[context, line] : m_contextLines) {
        profile.contexts.push_back(m_names.lines[line].function);
        if (context.counter != noCounter) {
            profile.functions[profile.contexts.back()].name = session.counter(context.counter).name;
        }
    }
    profile.all = Summing(*this, profile).visit(m_nodes.front(), 0);
    // By name, so that a live graph keeps its shape.
    for (ProfileNode &node : profile.nodes) {
        std::ranges::sort(node.children, {}, [&](std::uint32_t child) {
            const ProfileFunction &function = profile.functions[profile.nodes[child].function];
            return std::tie(function.context.core, function.context.exception, function.name, function.key);
        });
    }
}

} // namespace cyclesight
