// The names that fit what is wanted, matched against what has been typed.
#pragma once

#include "ide/completion.hpp"
#include "ide/line_reading.hpp"

#include <functional>
#include <unordered_map>

namespace plotc::ide::typing {

/// Where in a name the typed letters may stand, in any case. They are never matched one by one, as editors like to do:
/// then nearly any new name would match some old one, and Enter would put that in its place.
enum class Matching : std::uint8_t {
    AnyWord, ///< `key` finds `has_key`, and `door` finds `OpenDoor`.
    Start,
};

class Offers {
  public:
    using Maker = std::function<CompletionItem()>;

    explicit Offers(std::string_view typed) { retype(typed); }

    /// What the items will replace.
    std::string_view typed() const { return typed_; }
    /// For a dotted name, of which only the last part is replaced.
    void keep_first(std::size_t bytes) { retype(typed_.substr(bytes)); }
    /// For a `$`, which is replaced but is no part of the names.
    void pass_over_sign();

    bool fits(std::string_view name, Matching how = Matching::AnyWord) { return match(name, how).has_value(); }

    /// A lower `rank` comes first among those that match equally well. Only the items that are shown are made, and that
    /// is later, so `make` must hold copies of its caller's locals.
    template <class Make> void add(std::string_view name, int rank, Make make, Matching how = Matching::AnyWord) {
        if (const std::optional<Match> found = match(name, how); found && has_room(found->quality, rank)) {
            candidates_.push_back({found->quality, rank, std::string(name.substr(found->end)), std::move(make)});
        }
    }

    /// Fills in `items` and `is_cut`.
    void finish(Completions& completions);

  private:
    enum class Quality : std::uint8_t { Whole, Start, InnerWord };
    struct Match {
        Quality quality{};
        std::size_t end = 0;
    };
    struct Candidate {
        Quality quality{};
        int rank = 0;
        std::string untyped;
        Maker make;
    };

    void retype(std::string_view typed);
    char32_t folded(char32_t c);
    std::optional<Match> match(std::string_view name, Matching how);
    bool has_room(Quality quality, int rank);

    std::string_view typed_;
    std::string letters_; ///< In normal form.
    std::u32string folded_letters_;
    std::unordered_map<char32_t, char32_t> lower_cases_;
    std::vector<Candidate> candidates_;
    std::map<std::pair<Quality, int>, std::size_t> counts_;
    bool is_cut_ = false;
};

using Offered = CompletionItem::Is;

/// All that one request needs.
struct Offering {
    const Surroundings& around;
    const Reading& reading;
    Offers& offers;
    std::string_view following; ///< The rest of the line, after the word that the cursor is in.
};

CompletionItem plain_item(std::string_view label, Offered is, std::string detail = "");
CompletionItem described_item(std::string_view label, Offered is, Description description);
/// `name` as it must be written where the cursor is.
CompletionItem constant_item(const Offering& offering, std::string_view name, Offered is, std::string detail);
/// Adds a placeholder for each argument that cannot be left out, and gives whether there is one.
bool add_placeholders(CompletionItem& item, const Callable& callable, std::string_view opener,
                      std::string_view separator, std::string_view closer);
/// Whether `span` is on the line that is being typed, which the last compile may have seen half done.
bool is_on_line(const Surroundings& around, std::uint32_t compiled_line, Span span);

void offer_speakers(const Offering& offering);
void offer_commands(const Offering& offering);
void offer_yarn_words(const Offering& offering);
void offer_option_texts(const Offering& offering);
void offer_values(const Offering& offering);
void offer_assignees(const Offering& offering);
void offer_names(const Offering& offering);
void offer_links(const Offering& offering);
void offer_actors(const Offering& offering);
void offer_ids(const Offering& offering);
void offer_overrides(const Offering& offering);
void offer_bases(const Offering& offering);

} // namespace plotc::ide::typing
