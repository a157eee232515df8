#pragma once

#include "project/project.hpp"

namespace plotc {

struct Depfile {
    std::string text;
    /// Names that Make or Ninja would misread. In their place stands a file that never exists, so that the bundle is
    /// built every time rather than left stale.
    std::vector<std::string> unspellable;
};

/// Every file that was read and every folder that was searched, as prerequisites of `output`.
Depfile make_depfile(const Project& project, const std::string& output);

} // namespace plotc
