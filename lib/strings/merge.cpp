#include "strings/merge.hpp"

#include "plotc/bundle.hpp"
#include "strings/likeness.hpp"

#include <algorithm>
#include <unordered_map>

namespace plotc {
namespace {

bool holds_work(const CatalogEntry& entry) { return !entry.translation.empty() || entry.has_remarks; }

class EntryMerger {
  public:
    EntryMerger(std::span<const ExportedString> strings, std::span<const CatalogEntry> old)
        : strings_(strings), old_(old), merged_(strings.size()), owners_(old.size()) {
        merged_.reserve(strings.size() + old.size());
        by_id_.reserve(old.size());
        for (std::size_t i = 0; i < old.size(); ++i) {
            by_id_[old[i].id].push_back(i);
        }
    }

    std::vector<MergedEntry> merge() {
        for (std::size_t i = 0; i < strings_.size(); ++i) {
            merged_[i].string = &strings_[i];
            claim(i, strings_[i].id);
        }
        for (std::size_t i = 0; i < strings_.size(); ++i) {
            std::ranges::for_each(strings_[i].former_ids, [&](const std::string& id) { claim(i, id); });
        }
        by_id_.clear();
        find_anchors();
        offer_same_sources();
        offer_rewordings();
        std::ranges::for_each(merged_, [&](MergedEntry& entry) {
            settle_review(entry);
            keep_replaced_source(entry);
        });
        for (std::size_t i = 0; i < old_.size(); ++i) {
            if (!owners_[i] && holds_work(old_[i])) {
                merged_.push_back(
                    {nullptr, i, old_[i].needs_review, old_[i].needs_review ? old_[i].former_source : ""});
            }
        }
        return std::move(merged_);
    }

  private:
    /// Gives the string the best entry with this id, unless it has one with someone's work in it.
    void claim(std::size_t string, std::string_view id) {
        const auto found = by_id_.find(id);
        if (found == by_id_.end()) {
            return;
        }
        std::optional<std::size_t>& from = merged_[string].from;
        const auto merit = [&](std::size_t i) {
            // An obsolete entry with this very source must not stay so: gettext would find the message twice.
            return std::tuple(holds_work(old_[i]), old_[i].id == strings_[string].id,
                              old_[i].source == strings_[string].source, !old_[i].is_obsolete);
        };
        for (const std::size_t i : found->second) {
            if (!owners_[i] && (!from || merit(i) > merit(*from))) {
                if (from) {
                    owners_[*from].reset();
                }
                from = i;
                owners_[i] = string;
            }
        }
    }

    /// An anchor is the nearest string above that kept its entry, counted from 1.
    void find_anchors() {
        std::size_t anchor = 0;
        for (std::size_t i = 0; i < old_.size(); ++i) {
            anchor = owners_[i] ? owners_[i].value_or(0) + 1 : anchor;
            if (!owners_[i] && !old_[i].translation.empty() && old_[i].source) {
                lost_.push_back({i, {*old_[i].source, old_[i].is_obsolete ? strings_.size() + 1 : anchor}});
            }
        }
        anchor = 0;
        for (std::size_t i = 0; i < strings_.size(); ++i) {
            if (merged_[i].from) {
                anchor = i + 1;
            } else {
                added_.push_back({i, {strings_[i].source, anchor}});
            }
        }
    }

    /// This is a guess, so the old entry also stays, as obsolete.
    void offer(std::size_t string, std::size_t entry) {
        merged_[string].from = entry;
        merged_[string].needs_review = true;
    }

    /// For lines that moved, or whose node was renamed.
    void offer_same_sources() {
        struct Alike {
            std::vector<std::size_t> just_lost;
            std::vector<std::size_t> obsolete;
            std::vector<std::size_t> added;
        };
        std::unordered_map<std::string_view, Alike> by_source;
        by_source.reserve(lost_.size());
        for (const Unpaired& lost : lost_) {
            Alike& alike = by_source[lost.text.text];
            (old_[lost.index].is_obsolete ? alike.obsolete : alike.just_lost).push_back(lost.index);
        }
        for (const Unpaired& added : added_) {
            if (const auto alike = by_source.find(added.text.text); alike != by_source.end()) {
                alike->second.added.push_back(added.index);
            }
        }
        for (const auto& [source, alike] : by_source) {
            const std::vector<std::size_t>& lost = alike.just_lost.empty() ? alike.obsolete : alike.just_lost;
            const bool agree = std::ranges::all_of(
                lost, [&](std::size_t i) { return old_[i].translation == old_[lost.front()].translation; });
            const bool are_as_many = lost.size() == alike.added.size();
            for (std::size_t i = 0; i < alike.added.size() && (agree || are_as_many); ++i) {
                offer(alike.added[i], lost[are_as_many ? i : 0]);
            }
        }
        std::erase_if(lost_, [&](const Unpaired& lost) { return !by_source.at(lost.text.text).added.empty(); });
        std::erase_if(added_, [&](const Unpaired& added) { return merged_[added.index].from.has_value(); });
    }

    /// An id that a writer chose survives rewording, so such a line that is gone was deleted.
    void offer_rewordings() {
        std::erase_if(lost_, [&](const Unpaired& lost) {
            return old_[lost.index].is_obsolete || !LineId::parse_derived(old_[lost.index].id);
        });
        std::vector<AnchoredText> before;
        std::vector<AnchoredText> after;
        std::ranges::transform(lost_, std::back_inserter(before), &Unpaired::text);
        std::ranges::transform(added_, std::back_inserter(after), &Unpaired::text);
        for (const auto& [lost, added] : pair_rewordings(before, after)) {
            offer(added_[added].index, lost_[lost].index);
        }
    }

    void settle_review(MergedEntry& entry) const {
        if (!entry.from || old_[*entry.from].translation.empty()) {
            return;
        }
        const CatalogEntry& old = old_[*entry.from];
        const std::string& source = entry.string->source;
        // After several edits, what the translation was made from is still the first source.
        const std::string last = old.has_other_source(source) ? old.source.value_or("") : source;
        const std::string& translated = old.needs_review && !old.former_source.empty() ? old.former_source : last;
        entry.needs_review = entry.needs_review || old.needs_review || translated != source;
        entry.former_source = translated != source ? translated : "";
    }

    /// A source that differs from the story's was either reworded by the writer, or typed over by a translator who
    /// mistook the column. Nothing tells which, so it is kept. With a translation beside it, it is the former source
    /// instead.
    void keep_replaced_source(MergedEntry& entry) const {
        if (const CatalogEntry* old = entry.from ? &old_[*entry.from] : nullptr;
            old != nullptr && old->translation.empty() && old->has_other_source(entry.string->source)) {
            entry.new_note = "The source was: " + old->source.value_or("");
        }
    }

    struct Unpaired {
        std::size_t index = 0;
        AnchoredText text;
    };

    std::span<const ExportedString> strings_;
    std::span<const CatalogEntry> old_;
    std::vector<MergedEntry> merged_;
    std::vector<std::optional<std::size_t>> owners_; ///< For each old entry, the string that has it by id.
    std::unordered_map<std::string_view, std::vector<std::size_t>> by_id_;
    std::vector<Unpaired> lost_;  ///< Translated entries that no string has.
    std::vector<Unpaired> added_; ///< Strings that have no entry.
};

} // namespace

std::vector<MergedEntry> merge_entries(std::span<const ExportedString> strings, std::span<const CatalogEntry> old) {
    return EntryMerger(strings, old).merge();
}

} // namespace plotc
