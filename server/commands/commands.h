// The commands, each in a file of its name. docs/cli.md describes them.

#pragma once

#include "server/commands/arguments.h"
#include "server/commands/console.h"

namespace wgsld {

ExitStatus runCheck(Arguments &arguments, const Console &console);
ExitStatus runExplain(Arguments &arguments, const Console &console);
ExitStatus runFormat(Arguments &arguments, const Console &console);
ExitStatus runReflect(Arguments &arguments, const Console &console);
ExitStatus runServer(Arguments &arguments, const Console &console);

} // namespace wgsld
