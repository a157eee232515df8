#include "strings/wordings.hpp"

#include "base/unicode.hpp"
#include "runtime/format.hpp"
#include "runtime/pattern.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

/// By argument, the part that each sequence and cycle shows next, from 1.
using PartsDue = std::map<std::size_t, std::uint32_t>;

/// What the forms that were taken tell of a value.
struct KnownValue {
    std::optional<std::string> is;
    std::set<std::string> is_not;
};

struct Recital {
    std::string words;
    bool has_placeholder = false;
    std::map<std::string, KnownValue> known; ///< By name.
    std::set<std::size_t> choosers;          ///< The arguments that have picked a form.
};

class WordingLister {
  public:
    WordingLister(const Bundle& bundle, const PlayerString& line) : bundle_(bundle), line_(line) {}

    std::optional<std::vector<SpokenWording>> list(std::string_view pattern) {
        const std::string_view source = bundle_.texts[line_.text].pattern;
        std::vector<PartsDue> times{first_parts()};
        std::set<PartsDue> met{times.front()};
        for (std::size_t i = 0; i < times.size() && combinations_ <= max_combinations; ++i) {
            for (Recital& recital : read(source, {recital_at(times[i])}, "", 0)) {
                if (PartsDue next = move_on(times[i], recital); met.insert(next).second) {
                    times.push_back(std::move(next));
                }
                for (const Recital& spoken : read(pattern, {{"", false, std::move(recital.known)}}, "", 0)) {
                    add(spoken, recital.words);
                }
            }
        }
        if (combinations_ > max_combinations) {
            return std::nullopt;
        }
        for (SpokenWording& wording : wordings_) {
            const bool is_told_apart = wordings_.size() > 1 && !wording.has_placeholder;
            wording.suffix = is_told_apart ? fmt::format("-{:08x}", format::crc32(wording.words)) : "";
        }
        std::erase_if(wordings_, [](const SpokenWording& wording) { return trim(wording.words).empty(); });
        return std::move(wordings_);
    }

  private:
    PartsDue first_parts() const {
        PartsDue due;
        for (std::size_t i = 0; i < line_.arguments.size(); ++i) {
            if (const FormId form = line_.arguments[i].form;
                form != none<FormId> && bundle_.forms[form].order != Order::Shuffle) {
                due[i] = 1;
            }
        }
        return due;
    }

    Recital recital_at(const PartsDue& due) const {
        Recital recital;
        for (const auto& [argument, part] : due) {
            recital.known[line_.arguments[argument].name].is = std::to_string(part);
        }
        return recital;
    }

    PartsDue move_on(PartsDue due, const Recital& shown) const {
        for (auto& [argument, part] : due) {
            const Form& form = bundle_.forms[line_.arguments[argument].form];
            if (shown.choosers.contains(argument)) {
                part = part < form.parts ? part + 1 : (form.order == Order::Cycle ? 1 : part);
            }
        }
        return due;
    }

    void add(const Recital& spoken, const std::string& source) {
        ++combinations_;
        if (std::ranges::count(wordings_, spoken.words, &SpokenWording::words) == 0) {
            wordings_.push_back({spoken.words, source, spoken.has_placeholder});
        }
    }

    /// Those past the source's own are what only a translation chooses by.
    std::string name_at(std::size_t argument) const {
        return argument < line_.arguments.size() ? line_.arguments[argument].name : std::to_string(argument);
    }

    /// How many values it can have, if they are few.
    std::size_t count_values(std::size_t argument) const {
        constexpr std::size_t many = std::numeric_limits<std::size_t>::max();
        if (argument >= line_.arguments.size()) {
            return many;
        }
        const MessageArgument& chooser = line_.arguments[argument];
        if (chooser.form != none<FormId>) {
            return bundle_.forms[chooser.form].parts;
        }
        if (chooser.type.kind == Kind::Enum && chooser.variable != none<VariableId>) {
            return bundle_.enums[EnumId{chooser.type.which}].cases.size();
        }
        return chooser.type.kind == Kind::Bool ? 2 : many;
    }

    /// Whether `form` can be the one that is shown after `recital`, which then learns that it is.
    bool take(const Placeholder& hole, const Placeholder::Form& form, Recital& recital) const {
        recital.choosers.insert(hole.argument);
        if (hole.kind != Placeholder::Select) {
            return true;
        }
        KnownValue& value = recital.known[name_at(hole.argument)];
        if (form.key != "other") {
            const std::string key = without_escapes(form.key);
            return !value.is_not.contains(key) && std::exchange(value.is, key).value_or(key) == key;
        }
        for (const Placeholder::Form& passed : hole.forms) {
            if (passed.key != "other") {
                value.is_not.insert(without_escapes(passed.key));
            }
        }
        return !(value.is && value.is_not.contains(*value.is)) && value.is_not.size() < count_values(hole.argument);
    }

    static void extend(std::vector<Recital>& recitals, std::string_view words, bool is_placeholder) {
        for (Recital& recital : recitals) {
            recital.words += words;
            recital.has_placeholder |= is_placeholder;
        }
    }

    // NOLINTBEGIN(misc-no-recursion): max_form_depth bounds it
    /// Each way that `recitals` can go on through `rest`. `counted` is what `#` stands for, if anything.
    std::vector<Recital> read(std::string_view rest, std::vector<Recital> recitals, const std::string& counted,
                              std::size_t depth) {
        while (!rest.empty() && !recitals.empty()) {
            if (rest.front() == '{') {
                recitals = read_placeholder(take_placeholder(rest), std::move(recitals), counted, depth);
                continue;
            }
            const bool is_count = rest.front() == '#' && !counted.empty();
            rest.remove_prefix(rest.front() == '\\' && rest.size() > 1 ? 1 : 0);
            const std::string_view words = rest.substr(0, is_count ? 1 : rest.find_first_of("{#\\", 1));
            extend(recitals, is_count ? std::string_view(counted) : words, is_count);
            rest.remove_prefix(words.size());
        }
        return recitals;
    }

    std::vector<Recital> read_placeholder(const Placeholder& hole, std::vector<Recital> recitals,
                                          const std::string& counted, std::size_t depth) {
        const std::string shown = "{" + (hole.argument < line_.arguments.size() ? name_at(hole.argument) : "?") + "}";
        if (hole.kind == Placeholder::Plain || depth == max_form_depth) {
            extend(recitals, shown, true);
            return recitals;
        }
        std::vector<Recital> all;
        for (const Recital& before : recitals) {
            for (const Placeholder::Form& form : hole.forms) {
                if (Recital recital = before; take(hole, form, recital)) {
                    append(all, read(form.body, {std::move(recital)},
                                     hole.kind == Placeholder::Select ? counted : shown, depth + 1));
                }
                if (combinations_ + all.size() > max_combinations) {
                    combinations_ += all.size();
                    return {};
                }
            }
        }
        return all;
    }
    // NOLINTEND(misc-no-recursion)

    const Bundle& bundle_;
    const PlayerString& line_;
    std::vector<SpokenWording> wordings_;
    std::size_t combinations_ = 0;
};

} // namespace

std::optional<std::vector<SpokenWording>> list_wordings(const Bundle& bundle, const PlayerString& line,
                                                        std::string_view pattern) {
    return WordingLister(bundle, line).list(pattern);
}

} // namespace plotc
