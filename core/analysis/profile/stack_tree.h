#pragma once

#include "analysis/profile/build_check.h"
#include "analysis/profile/probe_code.h"
#include "store/read/session.h"
#include "store/types/number_map.h"

#include <map>
#include <string_view>

namespace cyclesight {

/// Adds up samples by their stacks, line by line. It names each address and unwinds each stack only once.
class StackTree {
public:
    /// Without an image, addresses stay addresses. The image must outlive the tree.
    explicit StackTree(const FirmwareImage *image);

    /// Gives the context a function, whether or not any of its samples are added.
    void noteContext(const SampleContext &context) { lineOfContext(context); }
    /// Returns the innermost function and what the sample weighs.
    std::pair<std::uint32_t, SampleSum> add(const Sample &sample, const SampleContext &context, SamplingMethod method);

    std::optional<OtherBuild> otherBuild() const { return m_check ? m_check->result() : std::nullopt; }
    /// Sets the profile's functions, lines, files, nodes and contexts, and what follows from them.
    void fill(Profile &profile, const Session &session) const;

private:
    struct Node {
        std::uint32_t line = 0;
        std::uint32_t firstChild = 0;
        std::uint32_t nextSibling = 0;
        SampleSum self{};
    };
    /// The lines at one address, outermost first, as a part of `m_siteLines`.
    struct Site {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        bool sampled = false;                     ///< A sample's PC was here. Other sites are those of calls.
        std::optional<std::uint32_t> unmasking{}; ///< The address of such an instruction just before it.
        std::optional<std::uint32_t> sleep{};     ///< Likewise.
    };
    struct Leaf {
        std::uint32_t node = 0;
        bool masked = false;
        bool slept = false;
    };
    class Summing;

    Leaf place(const Sample &sample, const SampleContext &context, SamplingMethod method);
    Site &siteAt(std::uint32_t address, std::uint32_t shownAddress);
    std::uint32_t fileFor(std::string_view path);
    std::uint32_t functionFor(ProfileFunction function);
    std::uint32_t lineFor(std::uint32_t function, std::uint32_t file = 0, std::uint32_t line = 0);
    std::uint32_t lineOfContext(const SampleContext &context);
    std::uint32_t childOf(std::uint32_t node, std::uint32_t line);

    const FirmwareImage *m_image;
    ProbeCode m_probeCode;
    std::optional<BuildCheck> m_check;
    Profile m_names; ///< Only its functions, lines, files and contexts are used, and their sums stay 0.
    std::vector<Node> m_nodes{Node{}};
    std::vector<std::uint32_t> m_siteLines;
    std::map<std::string_view, std::uint32_t> m_files;
    std::map<SampleContext, std::uint32_t> m_contextLines;
    NumberMap<std::uint32_t> m_functions; ///< By key.
    NumberMap<std::uint32_t> m_lines;
    NumberMap<std::uint32_t> m_children;
    NumberMap<Site> m_sites;
    NumberMap<Leaf> m_leaves; ///< By a hash of the stack. It is only a cache.
};

} // namespace cyclesight
