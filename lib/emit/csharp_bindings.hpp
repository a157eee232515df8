// Typed C# for a story, over the core of lib/unity. docs/csharp.md shows it in use.
#pragma once

#include "plotc/bundle.hpp"

#include <set>

namespace plotc::bindings {

/// It stands at the top of the file. The Unity package looks for it too.
inline constexpr std::string_view mark = "Written by `plotc bindings`";

/// `space` is the namespace, as C# writes it. `worded` are the Yarn commands that come as words.
std::string write_csharp(const Bundle& bundle, const std::string& space, const std::set<std::string>& worded);

} // namespace plotc::bindings
