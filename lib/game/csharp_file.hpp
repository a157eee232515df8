// What one C# file says about the story, before any name in it is looked up in the others.
#pragma once

#include "game/csharp_values.hpp"

#include <set>

namespace plotc::csharp {

struct Method {
    std::string name;
    std::string owner; ///< Its class.
    std::vector<yarn::DefinedParameter> parameters;
    Kind result = Kind::Unknown;
    bool is_static = false;
    bool is_vague = false; ///< An `#if` gives it more than one list of parameters.
    Slice slice;           ///< Of its name.
};

struct Constant {
    std::string name;
    std::string owner;
    Spelling value;
};

/// A `[YarnCommand]`, an `AddCommandHandler`, or the same for a function.
struct Registration {
    bool is_function = false;
    bool is_attribute = false;
    Spelling name;
    std::string owner; ///< The class that it is written in.
    /// The method under the attribute, or the lambda.
    std::optional<Method> method;
    /// Otherwise the names that lead to the method, as in `stage.Fade`, and the types of those that are variables.
    std::vector<std::string> chain;
    /// From type arguments or a cast, and without a function's result.
    std::optional<std::vector<yarn::DefinedParameter>> types;
    Kind result = Kind::Unknown;
};

/// A call of `SetValue` or `StartDialogue`.
struct StoryCall {
    Spelling argument;
    std::string owner;
    /// The name before the dot, or the type in `GetComponent<...>().`; empty if the file gives that name another type.
    std::string receiver;
    bool is_receiver_alone = false; ///< It is not a member of something else.
    /// The property of a generated variable storage that it is the setter of. It counts only if that is assigned.
    std::string property;
};

struct NameLiteral {
    std::string text;
    bool is_whole = true; ///< If not, more is added to it in play.
};

struct FileFacts {
    std::vector<Method> methods;
    std::vector<Constant> constants;
    std::vector<Registration> registrations;
    std::vector<StoryCall> sets;
    std::vector<StoryCall> starts;
    /// The texts that could be a variable's name, or its start, but for those that are only given to `TryGetValue`.
    std::vector<NameLiteral> name_literals;
    std::set<std::string, std::less<>> runners; ///< The fields and variables that it declares as a `DialogueRunner`.
    std::set<std::string, std::less<>> assigned_members; ///< As in `camera.m_AnimatedTarget = ...`.
    std::optional<Slice> catch_all;                      ///< Where it takes the commands that have no handler.
    bool reads_start_node = false;
    bool is_test = false; ///< It uses NUnit, so what it does is no part of the game.
    bool is_unfinished = false;
};

/// Whether `text` has any word that `read_csharp` looks for. Most of a game's files have none, and need no reading.
bool may_concern_story(std::string_view text);

FileFacts read_csharp(const SourceFile& file);

} // namespace plotc::csharp
