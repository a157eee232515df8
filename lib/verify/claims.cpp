#include "verify/claims.hpp"

#include "verify/breaches.hpp"
#include "verify/conclude.hpp"
#include "verify/prospects.hpp"

namespace plotc::verify {
namespace {

/// The model's options for `claims`. Its conditions are in their order.
ModelOptions options_for(std::span<const Claim> claims) {
    ModelOptions options;
    for (const Claim& claim : claims) {
        if (claim.is == Claim::Is::Always) {
            options.conditions.push_back(claim.condition);
        } else if (claim.is == Claim::Is::CanAlwaysReach && std::ranges::count(options.places, claim.place) == 0) {
            options.places.push_back(claim.place);
        }
    }
    return options;
}

/// The claims against one model. It stays where it is made, since the inquiry reports to it.
class Trial {
  public:
    Trial(Inquiry& inquiry, std::span<const Claim> claims)
        : inquiry_(inquiry), model_(inquiry.model), claims_(claims), breaches_(model_.conditions.size()) {
        for (const Claim& claim : claims) {
            if (claim.is != Claim::Is::Always) {
                ways_[claim.place];
            }
            if (claim.is == Claim::Is::CanAlwaysReach) {
                prospects_[claim.place];
            }
        }
        inquiry.watcher = [this](const Playthrough& play, const Turn& turn) { note(play, turn); };
    }

    /// With `minds_traps`, it stops early at one with a doubtful way out, as `inquire` does.
    void run(bool minds_traps) {
        minds_traps_ = minds_traps && std::ranges::count(model_.sites, Site::Stops::Unknown, &Site::stops) > 0;
        Searches searches(inquiry_);
        for (const std::uint64_t effort : efforts) {
            if (!is_done() && inquiry_.has_budget()) {
                search(searches, effort);
            }
            if (minds_traps_ && !inquiry_.doubtful_traps.empty()) {
                keep_only_what_happened();
                return;
            }
        }
    }

    std::vector<Ruling> rulings() const {
        std::vector<Ruling> all;
        std::size_t conditions = 0;
        for (const Claim& claim : claims_) {
            Ruling ruling = claim.is == Claim::Is::Always           ? rule_on_condition(conditions++)
                            : claim.is == Claim::Is::CanAlwaysReach ? rule_on_prospect(claim.place)
                                                                    : rule_on_way(claim);
            ruling.help = ruling.is == Ruling::Is::Undecided ? help_for_undecided(inquiry_) : "";
            all.push_back(std::move(ruling));
        }
        return all;
    }

  private:
    using Answer = Question::Answer;

    void note(const Playthrough& play, const Turn& turn) {
        const auto record = [&](Question& question) {
            if (question.answer != Answer::Yes) {
                question = {Answer::Yes, {}, {play.history(), play.ticks()}};
            }
        };
        if (const auto way = ways_.find(play.place()); way != ways_.end() && !play.has_strayed()) {
            record(way->second);
        }
        for (const Breach& breach : turn.breaches) {
            record(breaches_[breach.condition]);
            first_breaches_.try_emplace(breach.condition, breach);
        }
    }

    std::size_t count_questions(Answer answer) const {
        const auto has_it = [&](const auto& one) { return one.second.answer == answer; };
        return static_cast<std::size_t>(std::ranges::count_if(ways_, has_it) +
                                        std::ranges::count(breaches_, answer, &Question::answer));
    }

    bool is_open(Link place, const Prospect& prospect) const {
        return prospect.answer == Answer::Open && ways_.at(place).answer != Answer::No;
    }

    bool has_open_claims() const {
        return count_questions(Answer::Open) > 0 ||
               std::ranges::any_of(prospects_, [&](const auto& one) { return is_open(one.first, one.second); });
    }

    /// A trap with a doubtful way out would change what can happen, but not what has.
    bool waits_for_traps() const {
        return minds_traps_ && !inquiry_.are_traps_known && inquiry_.doubtful_traps.empty() &&
               (!prospects_.empty() || count_questions(Answer::Yes) < ways_.size() + breaches_.size());
    }

    bool is_done() const { return !has_open_claims() && !waits_for_traps(); }

    template <class Visit> void each_question(Visit visit) {
        std::ranges::for_each(breaches_, visit);
        for (auto& [place, way] : ways_) {
            visit(way);
        }
    }

    void keep_only_what_happened() {
        each_question([](Question& one) { one.answer = one.answer == Answer::No ? Answer::Open : one.answer; });
        for (auto& [place, prospect] : prospects_) {
            prospect = {};
        }
    }

    static void settle(Question& question, bool is_impossible) {
        question.answer = is_impossible && question.answer == Answer::Open ? Answer::No : question.answer;
    }

    void search(Searches& searches, std::uint64_t effort) {
        const auto read_chart = [&](const Chart& chart) {
            for (auto& [place, prospect] : prospects_) {
                prospect = prospect.answer == Answer::Open ? read_prospect(chart, place) : std::move(prospect);
            }
        };
        if (searches.survey_all(effort, read_chart)) {
            each_question([](Question& question) { settle(question, true); });
        }
        if (effort == efforts.front()) {
            searches.play_at_random();
            // Most claims are settled a few steps back, and should not wait for the faults.
            ask([&](const std::vector<Target>& targets) { return searches.backtracker.reach(targets, effort / 10); });
        }
        if (is_done()) {
            return;
        }
        // A fault ends a run halfway, so little can be proved until those that cannot happen are out of the way.
        searches.counting.settle_faults(effort, false);
        searches.backtrack_all(effort / 50, Goal::Is::Faults);
        if (waits_for_traps()) {
            find_traps(inquiry_, searches.candidates, searches.reacher(effort), effort);
        }
        if (minds_traps_ && !inquiry_.doubtful_traps.empty()) {
            return;
        }
        ask(searches.reacher(effort));
        for (auto& [place, prospect] : prospects_) {
            prospect = is_open(place, prospect) ? find_prospect(searches, place, effort) : std::move(prospect);
        }
    }

    void ask(const Reacher& reach) {
        for (auto& [place, way] : ways_) {
            if (way.answer == Answer::Open && inquiry_.has_budget()) {
                std::vector<Target> targets;
                for (const SpotId spot : model_.spots_in(place)) {
                    targets.push_back({spot});
                }
                settle(way, reach(targets).answer == Answer::No);
            }
        }
        for (std::size_t index = 0; index < breaches_.size(); ++index) {
            if (breaches_[index].answer == Answer::Open && inquiry_.has_budget()) {
                const std::optional<std::vector<Target>> targets = find_breaches(inquiry_, model_.conditions[index]);
                settle(breaches_[index], targets && reach(*targets).answer == Answer::No);
            }
        }
    }

    /// `reads` are the slots whose last values are part of what it shows.
    Witness witness_for(const Playthrough& play, std::span<const SlotId> reads, bool stays_at_menu) const {
        Witness witness = play.witness(play.state().stack.empty() ? Witness::Shows::End : Witness::Shows::Place);
        if (stays_at_menu) {
            witness.moves.pop_back();
        }
        std::vector<VariableId> kept;
        for (const SlotId slot : reads) {
            if (model_.slots[slot].is == Slot::Is::Extern) {
                kept.push_back(VariableId{model_.slots[slot].id});
            }
        }
        for (const auto& [input, value] : play.settled()) {
            if (!input.is_call) {
                kept.push_back(VariableId{input.id});
            }
        }
        return plainly(model_.bundle, std::move(witness), kept);
    }

    std::uint64_t effort_for_each() const { return shortening_effort(model_) / claims_.size(); }

    Ruling rule_on_way(const Claim& claim) const {
        const Question& way = ways_.at(claim.place);
        if (way.answer == Answer::Open) {
            return {};
        }
        Ruling ruling{(way.answer == Answer::Yes) == (claim.is == Claim::Is::CanReach) ? Ruling::Is::Proved
                                                                                       : Ruling::Is::Refuted};
        if (way.answer == Answer::Yes) {
            const auto has_arrived = [&](const Playthrough& play, const Turn&) { return play.place() == claim.place; };
            const Playthrough play = shorten(model_, way.trail, has_arrived, effort_for_each());
            ruling.witness = plainly(model_.bundle, play.witness(Witness::Shows::Place));
        }
        return ruling;
    }

    Ruling rule_on_prospect(Link place) const {
        const Prospect& prospect = prospects_.at(place);
        if (ways_.at(place).answer == Answer::No || (prospect.lost && prospect.lost->history().size() == 0)) {
            return {Ruling::Is::Refuted};
        }
        if (prospect.lost) {
            return {Ruling::Is::Refuted, witness_for(*prospect.lost, {}, false)};
        }
        return {prospect.answer == Answer::Yes ? Ruling::Is::Proved : Ruling::Is::Undecided};
    }

    Ruling rule_on_condition(std::size_t index) const {
        const Question& question = breaches_[index];
        if (question.answer != Answer::Yes) {
            return {question.answer == Answer::No ? Ruling::Is::Proved : Ruling::Is::Undecided};
        }
        Breach breach = first_breaches_.at(index);
        const auto breaks_it = [&](const Playthrough&, const Turn& turn) {
            const auto found = std::ranges::find(turn.breaches, index, &Breach::condition);
            breach = found != turn.breaches.end() ? *found : breach;
            return found != turn.breaches.end();
        };
        const std::vector<SlotId>& reads = model_.conditions[index].reads;
        const Playthrough play = shorten(model_, question.trail, breaks_it, effort_for_each(), reads);
        const Move last = play.history().moves().back();
        const bool is_at_menu = last.is == Move::Is::Choose && last.tick + 1 == play.ticks();
        return {Ruling::Is::Refuted, witness_for(play, reads, is_at_menu), breach.values, breach.fault};
    }

    Inquiry& inquiry_;
    const Model& model_;
    std::span<const Claim> claims_;
    bool minds_traps_ = false;
    std::map<Link, Question> ways_;
    std::vector<Question> breaches_; ///< By condition.
    std::map<std::size_t, Breach> first_breaches_;
    std::map<Link, Prospect> prospects_;
};

/// The search has gone on as if the game got the player out of each doubtful trap. That there is always a way must not
/// rest on this.
void doubt_granted_ways(const Story& story, std::span<const Claim> claims, const Inquiry& granted, Budget& budget,
                        std::vector<Ruling>& rulings) {
    std::vector<Claim> doubted;
    std::vector<Ruling*> verdicts;
    for (std::size_t i = 0; i < claims.size(); ++i) {
        if (claims[i].is == Claim::Is::CanAlwaysReach && rulings[i].is == Ruling::Is::Proved) {
            doubted.push_back(claims[i]);
            verdicts.push_back(&rulings[i]);
        }
    }
    if (doubted.empty() || granted.doubtful_traps.empty()) {
        return;
    }
    const std::unique_ptr<Model> model = Model::of(story, options_for(doubted));
    Inquiry inquiry(*model, granted.settings, budget);
    Trial trial(inquiry, doubted);
    trial.run(false);
    std::set<StepId> commands;
    for (const auto& [node, trap] : granted.doubtful_traps) {
        commands.insert(trap.doubtful_commands.begin(), trap.doubtful_commands.end());
    }
    const std::string help = "it holds if the game ends the conversation at " + either_command(story.bundle, commands) +
                             "; " + std::string(help_for_doubtful_trap);
    const std::vector<Ruling> strict = trial.rulings();
    for (std::size_t i = 0; i < strict.size(); ++i) {
        *verdicts[i] = strict[i].is == Ruling::Is::Proved ? strict[i] : Ruling{.help = help};
    }
}

} // namespace

Rulings decide_claims(const Story& story, std::span<const Claim> claims, const Settings& settings) {
    if (claims.empty()) {
        return {};
    }
    Settings own = settings;
    own.reach.reset();
    own.asks = nullptr;
    Budget budget(own);
    try {
        ModelOptions options = options_for(claims);
        const auto make_model = [&](const std::set<StepId>& granted) {
            options.granted = granted;
            return Model::of(story, options);
        };
        std::optional<Trial> trial;
        const Search search(make_model, own, budget,
                            [&](Inquiry& inquiry) { trial.emplace(inquiry, claims).run(true); });
        Rulings rulings{trial->rulings(), list_assumptions(*search.inquiry)};
        doubt_granted_ways(story, claims, *search.inquiry, budget, rulings.of);
        rulings.states = budget.states();
        return rulings;
    } catch (const TooLarge& cause) {
        const Diagnostic why = too_large(story, cause);
        return {std::vector<Ruling>(claims.size(), {.help = why.message + "; " + why.help})};
    }
}

} // namespace plotc::verify
