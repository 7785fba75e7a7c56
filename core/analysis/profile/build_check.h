#pragma once

#include "analysis/profile/profile.h"
#include "model/items.h"

namespace cyclesight {

class FirmwareImage;

/// Looks for proof in the samples that an image is not the firmware that ran. The image must outlive it.
class BuildCheck {
public:
    explicit BuildCheck(const FirmwareImage &image) : m_image(image) {}

    void addCode(std::uint32_t pc, std::uint16_t code);
    /// Once per address. `exact` is false for a bin of a histogram.
    void addAddress(std::uint32_t pc, bool exact);
    std::optional<OtherBuild> result() const;

private:
    bool isInsideInstruction(std::uint32_t pc) const;

    const FirmwareImage &m_image;
    std::optional<std::uint32_t> m_differsAt;
    std::size_t m_codeMatches = 0;
    std::size_t m_addresses = 0;
    std::size_t m_outside = 0;
    std::size_t m_insideInstructions = 0;
    std::uint32_t m_lastOutside = 0;
    std::uint32_t m_lastInsideInstruction = 0;
};

} // namespace cyclesight
