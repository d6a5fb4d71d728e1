// The commands, each in a file of its name. docs/cli.md describes them.

#pragma once

#include "server/commands/arguments.h"
#include "server/commands/machine.h"

namespace wgsld {

ExitStatus runCheck(Arguments &arguments, const Console &console, Machine &machine);
ExitStatus runExplain(Arguments &arguments, const Console &console, Machine &machine);
ExitStatus runFormat(Arguments &arguments, const Console &console, Machine &machine);
ExitStatus runReflect(Arguments &arguments, const Console &console, Machine &machine);

} // namespace wgsld
