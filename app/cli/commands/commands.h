#pragma once

#include "cli/grammar/arguments.h"
#include "cli/io/exit_status.h"

/// One file each. They throw UsageError, InputError or Cancelled.
namespace cyclesight::cli {

ExitStatus runPorts();
ExitStatus runRecord(const RecordArguments &arguments);
ExitStatus runSize(const SizeArguments &arguments);
ExitStatus runStats(const StatsArguments &arguments);
ExitStatus runExport(const ExportArguments &arguments);
ExitStatus runCompare(const CompareArguments &arguments);
ExitStatus runCheck(const CheckArguments &arguments);
ExitStatus runServe(const ServeArguments &arguments);
ExitStatus runConsole(const InputArguments &input);
ExitStatus runDictionary(const DictionaryArguments &arguments);
ExitStatus showWindow(const InputArguments &input);

} // namespace cyclesight::cli
