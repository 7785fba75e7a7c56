#include "writers/figures/folded_stacks.h"

#include "model/cancellation.h"
#include "text/call_text.h"
#include "text/profile_text.h"
#include "writers/output/output_file.h"

#include <QRegularExpression>

#include <cmath>

namespace cyclesight {
namespace {

std::string foldedName(QString name)
{
    static const QRegularExpression lineBreaking(QStringLiteral("[\\p{Cc}\\p{Zl}\\p{Zp}]"));
    return name.replace(u';', u':').replace(lineBreaking, QStringLiteral(" ")).toStdString();
}

bool isFoldedFrame(const CallTree &tree, const CallNode &node)
{
    const bool hasCounters = !node.children.empty() && tree.nodes[node.children[0]].kind == CallNode::Kind::Counter;
    const bool onlyContext = hasCounters && tree.nodes[node.parent].children.size() == 1;
    return node.kind == CallNode::Kind::Counter || node.kind == CallNode::Kind::Core ||
           node.kind == CallNode::Kind::Unmarked || (node.kind == CallNode::Kind::Task && !onlyContext);
}

void appendFolded(const CallTree &tree, const CallNode &node, std::string stack, std::string &lines)
{
    throwIfCancelled();
    if (isFoldedFrame(tree, node)) {
        stack += (stack.empty() ? "" : ";") + foldedName(callName(node));
    }
    const Cycles self = node.self.orZero();
    const bool inCycles = tree.rate.cyclesKnown || !tree.rate.secondsKnown;
    if (const long long weight = std::llround(inCycles ? self.count : tree.rate.microseconds(self) * 1000);
        weight > 0) {
        lines += stack + ' ' + std::to_string(weight) + '\n';
    }
    for (const std::size_t child : node.children) {
        appendFolded(tree, tree.nodes[child], stack, lines);
    }
}

void appendFolded(const Profile &profile, const ProfileNode &node, std::string stack, std::string &lines)
{
    const ProfileFunction &function = profile.functions[node.function];
    const bool onlyContext = function.kind == ProfileFunction::Kind::Context && profile.nodes[0].children.size() == 1;
    if (function.kind != ProfileFunction::Kind::Root && !onlyContext) {
        stack += (stack.empty() ? "" : ";") + foldedName(fullFunctionName(function));
    }
    if (node.self.samples != 0) {
        lines += stack + ' ' + std::to_string(std::llround(std::min(node.self.weight, 0x1p62))) + '\n';
    }
    for (const std::uint32_t child : node.children) {
        appendFolded(profile, profile.nodes[child], stack, lines);
    }
}

} // namespace

std::string foldedStacks(const Profile &profile)
{
    std::string lines;
    appendFolded(profile, profile.nodes.front(), {}, lines);
    return lines;
}

std::string foldedStacks(const CallTree &tree)
{
    std::string lines;
    appendFolded(tree, tree.nodes.front(), {}, lines);
    return lines;
}

QString saveFoldedStacks(const Session &session, const Scope &scope, const std::filesystem::path &file)
{
    const CallTree tree = makeCallTree(session, scope, makeTable(session, scope));
    writeOutputFile(file, foldedStacks(tree));
    return callTreeNote(tree);
}

} // namespace cyclesight
