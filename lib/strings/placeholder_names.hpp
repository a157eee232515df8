// Names for the values that fill a text, read back from its code, so that every front end's scripts get the same.
#pragma once

#include "strings/inventory.hpp"

namespace plotc {

struct CodeArguments {
    struct Filled {
        Instruction instruction; ///< A Text, FormatText or Format.
        std::vector<MessageArgument> arguments;
    };

    std::vector<Filled> filled;           ///< In the order that they are made.
    std::vector<MessageArgument> results; ///< What the code leaves.
};

/// `graph` is the one that the code is written in. Takes the code of a story with errors too.
CodeArguments name_arguments(const Bundle& bundle, CodeId code, GraphId graph);

} // namespace plotc
