// unknown-actor, duplicate-actor and uncertain-actor.
#include "flow/stage.hpp"
#include "lint/lint.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

/// An actor in a command, over all the instances that give it that value.
struct Verdict {
    const Appearance* example = nullptr;
    bool may_be_on = false;
    bool may_be_off = false;
};

std::string help_for_missing(const Stage& stage, const Value& actor) {
    const auto* name = std::get_if<std::string>(&actor);
    if (name == nullptr) {
        return "numbers count the actors created in this run, from 0; -1 is the main character";
    }
    if (stage.known.contains(*name)) {
        return "create it on the way here, and remove it only afterwards";
    }
    const auto nearest = stage.known.nearest(*name);
    return nearest ? did_you_mean(stage.known[*nearest])
                   : fmt::format("create it first with `CreateActor`; if the scene always has it, declare `actor {}`",
                                 *name);
}

/// Whether `step` lies under a `[once]` a little above it.
bool runs_once(const Bundle& bundle, StepId step) {
    constexpr std::uint32_t farthest = 256;
    for (const StepId id : IdRange<StepId>{StepId{raw(step) - std::min(raw(step), farthest)}, step}) {
        if (const Step& guard = bundle.steps[id]; guard.action == Action::Branch && guard.once && step < guard.other) {
            return true;
        }
    }
    return false;
}

std::optional<Diagnostic> judge(const LintContext& context, const Stage& stage, const Verdict& verdict) {
    const Appearance& seen = *verdict.example;
    const auto* name = std::get_if<std::string>(&seen.actor);
    const std::string who =
        name != nullptr ? fmt::format("`{}`", *name) : fmt::format("actor number {}", as<std::int32_t>(seen.actor));
    const bool creates = seen.use->effect == ActorEffect::Creates;
    const Span span = seen.use->span;
    if (name != nullptr && !stage.known.contains(*name)) {
        if (context.story.names.excuses(*name)) {
            return std::nullopt;
        }
        return Diagnostic{Rule::UnknownActor, span, "no actor is named " + who, help_for_missing(stage, seen.actor)};
    }
    if (verdict.may_be_on && verdict.may_be_off) {
        return Diagnostic{
            Rule::UncertainActor, span,
            who + (creates ? " is on stage already on some paths to here" : " is on stage on only some paths to here"),
            creates ? "remove it on those paths, or create it once, before they part"
                    : "create it on every path, or move this into the block that creates it"};
    }
    if (creates && verdict.may_be_on) {
        const bool is_declared = name != nullptr && context.story.names.actors.contains(*name);
        return Diagnostic{Rule::DuplicateActor, span, who + " is on stage already",
                          is_declared ? "a declared `actor` is always there; delete this command or the declaration"
                                      : "remove it first with `RemoveActor`, or give the new one another name"};
    }
    if (!creates && verdict.may_be_off) {
        return Diagnostic{Rule::UnknownActor, span, who + " is not on stage here", help_for_missing(stage, seen.actor)};
    }
    return std::nullopt;
}

void check_actors(const LintContext& context, Diagnostics& diagnostics) {
    const Story& story = context.story;
    const Stage stage = follow_actors(story, context.sources, context.flow);
    if (stage.is_past_limit && !stage.appearances.empty()) {
        report(diagnostics, Rule::Limit, stage.appearances.front().use->span,
               "this story has too many actors for its length, so who is on stage is not checked")
            .with_help("use the same names again for actors who never meet, or split the project")
            .is_only_warning = true;
    }
    std::map<std::pair<const Use*, std::string>, Verdict> verdicts;
    for (const Appearance& seen : stage.appearances) {
        Verdict& verdict =
            verdicts.try_emplace({seen.use, to_text(story.bundle, seen.actor)}, Verdict{&seen}).first->second;
        verdict.may_be_on |= seen.may_be_on;
        verdict.may_be_off |= seen.may_be_off;
    }
    std::map<std::string, std::size_t> creators;
    for (const auto& [key, verdict] : verdicts) {
        creators[key.second] += key.first->effect == ActorEffect::Creates ? 1 : 0;
    }
    std::set<Span> reported;
    for (const auto& [key, verdict] : verdicts) {
        // The only command that creates an actor cannot meet its own work if it runs once.
        if (key.first->effect == ActorEffect::Creates && creators[key.second] == 1 && verdict.may_be_off &&
            runs_once(story.bundle, key.first->step)) {
            continue;
        }
        std::optional<Diagnostic> found = judge(context, stage, verdict);
        if (!found) {
            continue;
        }
        // A wrong name in an override is one mistake, however many commands use it.
        if (const Span override = story.override_span(*verdict.example->use, verdict.example->instance);
            override.exists()) {
            found->with_note(std::exchange(found->span, override), "it is used here");
        }
        if (reported.insert(found->span).second) {
            diagnostics.push_back(std::move(*found));
        }
    }
}

} // namespace

const RuleInfo catalogue::UnknownActor{
    .name = "unknown-actor",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An actor who is not on stage",
    .explanation = "On no path to this command has the actor been created, or it has been removed since. Create it "
                   "first, or declare `actor Name` if the scene always has it.",
    .bad = "== start\n"
           "@SetPosition: hero, 1|0|0\n",
    .good = "== start\n"
            "@CreateActor: hero, Knight\n"
            "@SetPosition: hero, 1|0|0\n",
    .check_flow = check_actors,
};

const RuleInfo catalogue::DuplicateActor{
    .name = "duplicate-actor",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An actor who is created while already on stage",
    .explanation =
        "The actor is there on every path to this command. Remove it first, or give the new one another name.",
    .bad = "== start\n"
           "@CreateActor: guard, Guard\n"
           "@CreateActor: guard, Guard\n",
    .good = "== start\n"
            "@CreateActor: guard, Guard\n"
            "@CreateActor: guard2, Guard\n",
    .check_flow = check_actors,
};

const RuleInfo catalogue::UncertainActor{
    .name = "uncertain-actor",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "An actor who is on stage on some paths only",
    .explanation = "Depending on the path, this command uses an actor who is missing, or creates one who is there. "
                   "Guards are not evaluated, so keep the commands that need a guarded actor in the same block.",
    .bad = "extern rain: bool\n"
           "== start\n"
           "[if rain] @CreateActor: cat, Cat\n"
           "@SetPosition: cat, 1|0|0\n",
    .good = "extern rain: bool\n"
            "== start\n"
            "[if rain]\n"
            "    @CreateActor: cat, Cat\n"
            "    @SetPosition: cat, 1|0|0\n",
    .check_flow = check_actors,
};

} // namespace plotc
