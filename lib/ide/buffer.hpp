// A script as it is in the editor now, which may be some keystrokes ahead of the last compile.
#pragma once

#include "base/source.hpp"

namespace plotc::ide {

struct Buffer {
    FileId file = none<FileId>; ///< In the last compile, which a file that is too new was no part of.
    std::string_view path;      ///< Only its extension counts, and only if there is no `file`.
    std::string_view text;      ///< Valid UTF-8, with no BOM.
};

} // namespace plotc::ide
