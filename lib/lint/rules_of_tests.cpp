// The text of the rule that lib/playtest reports. A mistake in how a test is written has the rule of one in a script.
#include "lint/catalogue.hpp"

namespace plotc {

const RuleInfo catalogue::TestFailed{
    .name = "test-failed",
    .phase = Phase::Test,
    .severity = Severity::Error,
    .summary = "A statement of a .playtest file that the story does not bear out",
    .explanation = "`plotc test` reports it, with the last events and the options on offer, or for a claim with a "
                   "playthrough. A fault, an endless story and a claim that the search could not decide fail too. Mend "
                   "the story or, if it was changed on purpose, the test.",
};

} // namespace plotc
