#pragma once

#include "edit/rewrite.hpp"

namespace plotc {

/// The safe fixes of the named scripts: an edit for each line that they mend. Fixing again then changes nothing.
Edits find_fixes(const Compilation& original);

} // namespace plotc
