#include "cli/command_line.h"

int main(int argc, char **argv)
{
    return cyclesight::cli::runCommandLine(argc, argv);
}
