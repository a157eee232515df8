// A test may expect words that a name is a part of, as when a line shows an enum's case. Only playing it can tell those
// from prose that happens to read the same.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

/// Plays the tests before and after. Where one has come to fail, it adds the edits that make it pass again, or else a
/// note. Gives whether there were any edits. The scripts must have no errors.
bool keep_tests(const Compilation& before, const Compilation& after, Proposal& proposal);

} // namespace plotc
