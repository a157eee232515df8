#include "edit/kept_ids.hpp"

#include "base/unicode.hpp"
#include "driver/recordings.hpp"
#include "edit/tagging.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

bool add_tags(const Compilation& before, Tagging tagging, Proposal& proposal) {
    if (!tagging.left_out.empty() && proposal.losses == SaveLosses::AreRefused) {
        const Note& first = tagging.left_out.front();
        proposal.refuse(fmt::format("{} needs an `#id:` for saves to find it, and cannot take one",
                                    spell_place(before.project, first.span)),
                        first.message);
    }
    // A statement may be asked for again though it has its tag, as when its text is a default that is renamed.
    std::set<Span> has_id;
    for (const Edit& edit : proposal.edits) {
        if (edit.replacement.starts_with(" #id:")) {
            has_id.insert(edit.span);
        }
    }
    std::erase_if(tagging.edits, [&](const Edit& edit) {
        return edit.replacement.starts_with(" #id:") && !has_id.insert(edit.span).second;
    });
    const bool any = !tagging.edits.empty();
    append(proposal.edits, std::move(tagging.edits));
    return any;
}

/// By the bits of their ids.
std::map<std::uint64_t, StepId> find_spelt_steps(const Compilation& compilation) {
    const Bundle& bundle = compilation.story.bundle;
    std::set<std::uint64_t> in_tests;
    for (const FileId id : compilation.project.files.ids()) {
        for (const std::string_view word : words_in(
                 compilation.project.files[id].is_test ? std::string_view(compilation.project.sources[id].text) : "")) {
            if (const std::optional<LineId> derived = LineId::parse_derived(word)) {
                in_tests.insert(derived->bits());
            }
        }
    }
    std::set<StepId> overridden;
    for (const Instance& instance : bundle.instances) {
        std::ranges::for_each(instance.overrides, [&](const Override& each) { overridden.insert(each.step); });
    }
    std::map<std::uint64_t, StepId> spelt;
    for (const StepId id : bundle.steps.ids()) {
        const Step& step = bundle.steps[id];
        if (step.id.exists() && !step.id.is_named() &&
            (step.watched || overridden.contains(id) || in_tests.contains(step.id.bits())) &&
            compilation.story.names.ids.find(step.id.spell_derived()) == nullptr) {
            spelt.emplace(step.id.bits(), id);
        }
    }
    return spelt;
}

/// A line whose words change no longer derives the ids that it had under the former names of its node.
std::vector<std::string> lost_former_ids(const IdPair& pair) {
    std::vector<std::string> lost;
    std::ranges::copy_if(pair.old_former_ids, std::back_inserter(lost), [&](const std::string& id) {
        return std::ranges::count(pair.new_former_ids, id) == 0 && (id != pair.new_id || id == pair.old_id);
    });
    // A line that has had its `#id:` from the start never went by the others.
    if (!LineId::parse_derived(pair.old_id) || (!lost.empty() && lost.front() == pair.old_id)) {
        return {};
    }
    std::erase(lost, pair.old_id);
    return lost;
}

} // namespace

void keep_spelt_ids(const Compilation& before, Proposal& proposal) {
    std::map<std::uint64_t, StepId> spelt = find_spelt_steps(before);
    if (spelt.empty()) {
        return;
    }
    const Trial trial = try_proposal(before, proposal);
    for (const Step& step : trial.after.story.bundle.steps) {
        spelt.erase(step.id.bits());
    }
    Tagging tagging;
    for (const auto& [bits, step] : spelt) {
        tag_statement(before, before.story.steps[step].span, LineId::derived(bits).spell_derived(), {}, tagging);
    }
    add_tags(before, std::move(tagging), proposal);
}

std::set<std::string> recorded_ids(const Compilation& compilation) {
    std::set<std::string> ids;
    if (compilation.project.config.voice) {
        const Inventory inventory = take_inventory(compilation.story, compilation.project.sources);
        for (const std::size_t line : voiced_lines(compilation, inventory)) {
            ids.insert(inventory[line].id);
        }
    }
    return ids;
}

bool keep_ids(const Compilation& before, const Counterparts& pairs, const std::set<std::string>& recorded,
              Proposal& proposal) {
    Tagging tagging;
    // The order of shuffled text goes by the name of its graph too, so where that changes no tag can keep it.
    const bool keeps_graph = proposal.renaming && proposal.renaming->symbol.is != Symbol::Is::Instance;
    std::set<std::string_view> tagged; // A guard, its statement and its varying text share one id.
    for (const IdPair& pair : pairs.ids) {
        const bool is_carried = std::ranges::count(pair.new_former_ids, pair.old_id) > 0;
        const bool needs_id = pair.old_id != pair.new_id &&
                              (!is_carried || (pair.is_shuffled && keeps_graph) || recorded.contains(pair.old_id));
        const std::vector<std::string> lost = lost_former_ids(pair);
        if ((needs_id || !lost.empty()) && tagged.insert(pair.old_id).second) {
            tag_statement(before, pair.span, needs_id ? std::string_view(pair.old_id) : "", lost, tagging);
        }
    }
    tag_statements_with_texts(before, pairs.steps_with_new_texts, tagging);
    return add_tags(before, std::move(tagging), proposal);
}

} // namespace plotc
