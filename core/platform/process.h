#pragma once

/// What the commands need of the operating system.
namespace cyclesight::cli {

/// Makes a file that outgrows the user's size limit fail to be written, where it would have killed the program.
void prepareProcess();

bool errorsGoToTerminal();
/// Whether a window could open.
bool hasDisplay();

/// While one lives, Ctrl-C, a request to terminate and a closed terminal only set a flag.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;

    bool requested() const;

private:
    bool m_hangUpIgnored = false;
};

} // namespace cyclesight::cli
