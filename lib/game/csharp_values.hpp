// The small parts of C# that a definition is made of: a text, a type and a list of parameters.
#pragma once

#include "game/csharp_tokens.hpp"
#include "yarn/definitions.hpp"

namespace plotc::csharp {

/// An expression that gives a text, as parts that are joined.
struct Spelling {
    struct Part {
        enum class Is : std::uint8_t { Literal, Constant, Computed };
        Is is = Is::Computed;
        std::string text;  ///< The literal, or the constant's name.
        std::string owner; ///< The class that is written before the constant, if one is.
    };
    std::vector<Part> parts;
    Slice slice;
};

/// `run` may start with the label of a named argument.
Spelling read_spelling(const Tokens& tokens, Run run);

/// Bool, Int, Float or String; Unknown for any other type.
Kind kind_of_type(const Tokens& tokens, Run type);

/// A parameter of this type, with no name. An array takes the rest of the words.
yarn::DefinedParameter parameter_of_type(const Tokens& tokens, Run type);

/// Of a method or a lambda, whose parameters may have no types.
std::vector<yarn::DefinedParameter> read_parameters(const Tokens& tokens, Run list);

/// The names of `a.b.c`; none if `run` is anything else.
std::vector<std::string> read_chain(const Tokens& tokens, Run run);

} // namespace plotc::csharp
