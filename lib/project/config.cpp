#include "project/config.hpp"

#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "project/game_lists.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

namespace plotc {
namespace {

constexpr std::int64_t newest_language = 1;

class ConfigReader {
  public:
    ConfigReader(FileId id, const SourceFile& file, Diagnostics& diagnostics)
        : id_(id), file_(file), lines_(file.text), diagnostics_(diagnostics) {}

    /// What `read` has found under `[game]`.
    GameLists game_lists;

    Config read() {
        if (const std::optional<Unreadable>& cause = file_.unreadable) {
            report(diagnostics_, Rule::BadSetting, {id_, {cause->offset, cause->offset}}, cause->message)
                .with_help(cause->help);
            return {};
        }
        toml::table root;
        try {
            root = toml::parse(file_.text);
        } catch (const toml::parse_error& error) {
            report(diagnostics_, Rule::BadSetting, span_of(error.source()), std::string(error.description()))
                .with_help(help_for_syntax(error.source()));
            return {};
        }
        std::vector<std::string> unity_keys = unity::role_keys;
        unity_keys.insert(unity_keys.end(), {"player", "root"});
        const std::vector<Section> sections{
            {"project", {"language", "sources", "exclude", "plots", "entries", "locale"}, &ConfigReader::read_project},
            {"game", {"ends_dialogue", "sets", "starts_once", "read"}, &ConfigReader::read_game},
            {"lint", {"alternation"}, &ConfigReader::read_lint},
            {"rules", {}, &ConfigReader::read_rule},
            {"locales", {}, &ConfigReader::read_locale},
            {"voice", {"pattern"}, &ConfigReader::read_voice},
            {"unity", unity_keys, &ConfigReader::read_unity},
        };
        for (const auto& member : root) {
            attempt([&] { read_section(sections, member.first, member.second); });
        }
        std::ranges::sort(config_.locales, {}, &ListedLocale::name);
        return std::move(config_);
    }

  private:
    struct Section {
        std::string name;
        std::vector<std::string> keys; ///< If empty, `read` checks them.
        void (ConfigReader::*read)(const toml::key&, const toml::node&);
    };

    /// Thrown to give up on one setting once its mistake is reported.
    struct Abandoned {};

    template <class Read> static void attempt(const Read& read_one) {
        try {
            read_one();
        } catch (const Abandoned&) {
            // The settings after it are still read, so that one run shows every mistake.
        }
    }

    [[noreturn]] void fail(const toml::source_region& region, std::string message, std::string help) const {
        report(diagnostics_, Rule::BadSetting, span_of(region), std::move(message)).with_help(std::move(help));
        throw Abandoned();
    }

    std::uint32_t offset_of(toml::source_position position) const {
        return lines_.offset_of({std::max(position.line, 1U) - 1, std::max(position.column, 1U) - 1},
                                ColumnUnit::CodePoints);
    }

    Span span_of(const toml::source_region& region) const {
        const std::uint32_t begin = offset_of(region.begin);
        return {id_, {begin, std::max(begin, offset_of(region.end))}};
    }

    std::string help_for_syntax(const toml::source_region& region) const {
        const std::string_view line = file_.view(file_.line_at(offset_of(region.begin)));
        if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos) {
            return "this line has curly quotes, as word processors type; write straight ones: \"";
        }
        if (line.find("\u00A0") != std::string_view::npos || line.find("\u3000") != std::string_view::npos) {
            return "this line has a no-break or ideographic space; write ordinary ones";
        }
        if (file_.text.find('\n') == std::string::npos && file_.text.find('\r') != std::string::npos) {
            return "this file has the line ends of an old Mac; save it again with those of Windows or Unix";
        }
        return line.find('\\') != std::string_view::npos
                   ? "write paths with forward slashes, on Windows too"
                   : "a setting is written `key = \"text\"` or `key = [\"one\", \"two\"]`";
    }

    void read_section(const std::vector<Section>& sections, const toml::key& key, const toml::node& value) {
        const auto section = std::ranges::find(sections, key.str(), &Section::name);
        if (section == sections.end()) {
            std::vector<std::string> names;
            std::ranges::transform(sections, std::back_inserter(names), &Section::name);
            fail_unknown(sections, key, names);
        }
        if (!value.is_table()) {
            fail(key.source(), fmt::format("`{}` is a section, and not a setting", key.str()),
                 fmt::format("write `[{}]` on a line of its own", key.str()));
        }
        for (const auto& setting : *value.as_table()) {
            attempt([&] {
                if (!section->keys.empty() && std::ranges::count(section->keys, setting.first.str()) == 0) {
                    fail_unknown(sections, setting.first, section->keys);
                }
                (this->*section->read)(setting.first, setting.second);
            });
        }
    }

    [[noreturn]] void fail_unknown(const std::vector<Section>& sections, const toml::key& key,
                                   const std::vector<std::string>& known) const {
        const std::optional<std::string> nearest = nearest_name(key.str(), known);
        std::string help = nearest ? did_you_mean(*nearest) : "the keys here are " + list_names(known);
        for (const Section& section : sections) {
            if (std::ranges::find(section.keys, key.str()) != section.keys.end() ||
                (section.name == "rules" && find_rule(key.str()))) {
                help = fmt::format("it belongs under `[{}]`", section.name);
            }
        }
        fail(key.source(), fmt::format("unknown key `{}`", key.str()), std::move(help));
    }

    std::vector<ListedEntry> read_list(const toml::key& key, const toml::node& value) const {
        const toml::array* array = value.as_array();
        if (array == nullptr || (!array->empty() && !array->is_homogeneous<std::string>())) {
            fail(value.source(), fmt::format("`{}` must be a list of strings", key.str()),
                 fmt::format(R"(write `{} = ["one", "two"]`)", key.str()));
        }
        std::vector<ListedEntry> items;
        for (const toml::node& item : *array) {
            items.push_back({*item.value<std::string>(), span_of(item.source())});
        }
        return items;
    }

    std::vector<std::string> read_strings(const toml::key& key, const toml::node& value) const {
        std::vector<std::string> strings;
        std::ranges::transform(read_list(key, value), std::back_inserter(strings), &ListedEntry::link);
        return strings;
    }

    std::string read_choice(const toml::key& key, const toml::node& value,
                            const std::vector<std::string>& choices) const {
        std::string chosen = value.value_or(std::string());
        if (std::ranges::find(choices, chosen) == choices.end()) {
            const std::optional<std::string> nearest = nearest_name(chosen, choices);
            fail(value.source(), fmt::format("`{}` must be one of {}", key.str(), list_names(choices)),
                 nearest ? did_you_mean(*nearest) : "write one of them, in quotes");
        }
        return chosen;
    }

    void read_project(const toml::key& key, const toml::node& value) {
        if (key == "language") {
            if (value.value_exact<std::int64_t>() != newest_language) {
                fail(value.source(), "this version of plotc knows only `language = 1`",
                     value.is_integer() ? "if the project needs a later language, update plotc"
                                        : "write the number with no quotes");
            }
        } else if (key == "locale") {
            config_.source_locale = read_locale_name(read_string(key, value, "en").link, value.source());
        } else if (key == "entries") {
            config_.entries = read_list(key, value);
        } else if (key == "sources") {
            config_.sources = read_strings(key, value);
        } else {
            (key == "exclude" ? config_.exclude : config_.plots) = read_strings(key, value);
        }
    }

    ListedEntry read_string(const toml::key& key, const toml::node& value, std::string_view example) const {
        if (value.value_or(std::string()).empty()) {
            fail(value.source(), fmt::format("`{}` must be some text in quotes", key.str()),
                 fmt::format(R"(write `{} = "{}"`)", key.str(), example));
        }
        return {value.value_or(std::string()), span_of(value.source())};
    }

    std::string read_locale_name(std::string_view name, const toml::source_region& region) const {
        if (!is_locale_name(name)) {
            fail(region, fmt::format("`{}` is not the name of a locale", printable(name)),
                 "write a language's code, such as `ru`, `pt-BR` or `zh-Hant`");
        }
        if (normal_locale(name) == pseudo_locale) {
            fail(region, "`pseudo` is the locale that plotc makes up for testing layouts",
                 "remove this line; `--locale pseudo` needs no file");
        }
        return normal_locale(name);
    }

    void read_locale(const toml::key& key, const toml::node& value) {
        const ListedEntry path = read_string(key, value, fmt::format("loc/{}.po", key.str()));
        std::string name = read_locale_name(key.str(), key.source());
        if (std::ranges::find(config_.locales, name, &ListedLocale::name) != config_.locales.end()) {
            fail(key.source(), fmt::format("the locale `{}` is listed twice", name), "keep one file for each locale");
        }
        config_.locales.push_back({std::move(name), path.link, path.span});
    }

    void read_voice(const toml::key& key, const toml::node& value) {
        const ListedEntry pattern = read_string(key, value, "Voice/{locale}/{id}.wav");
        if (pattern.link.find("{id}") == std::string::npos) {
            fail(value.source(), "the pattern has no `{id}`, so every line would have the same recording",
                 R"(write something like `pattern = "Voice/{locale}/{id}.wav"`)");
        }
        config_.voice = {pattern.link, pattern.span};
    }

    void read_game(const toml::key& key, const toml::node& value) {
        if (key == "read") {
            if (!value.is_boolean()) {
                fail(value.source(), "`read` must be `true` or `false`", "write one of them, with no quotes");
            }
            config_.reads_game = value.value_or(true);
        } else if (key == "sets") {
            config_.game.sets = read_strings(key, value);
            game_lists.sets = read_list(key, value);
        } else {
            (key == "ends_dialogue" ? game_lists.ends_dialogue : game_lists.starts_once) = read_list(key, value);
            (key == "ends_dialogue" ? config_.game.ends_dialogue : config_.game.starts_once) = read_strings(key, value);
        }
    }

    void read_lint(const toml::key& key, const toml::node& value) {
        config_.alternation = *parse_alternation(read_choice(key, value, {"turns", "strict", "off"}));
    }

    void read_unity(const toml::key& key, const toml::node& value) {
        if (key == "root") {
            config_.unity.starts_at_parentless = read_choice(key, value, {"first", "parentless"}) == "parentless";
        } else if (key != "player") {
            if (!value.is_string()) {
                fail(value.source(), fmt::format("`{}` must be the name of a field", key.str()),
                     "write it in quotes, as the .asset file spells it");
            }
            const auto role = std::ranges::find(unity::role_keys, key.str()) - unity::role_keys.begin();
            config_.unity.names[static_cast<unity::Role>(role)] = value.value_or(std::string());
        } else if (const toml::array* values = value.as_array()) {
            for (const toml::node& one : *values) {
                add_player_value(one);
            }
        } else {
            add_player_value(value);
        }
    }

    void add_player_value(const toml::node& value) {
        if (!value.is_string() && !value.is_integer() && !value.is_boolean()) {
            fail(value.source(), "`player` must be a number or a name, or a list of them",
                 "write what the speaker field holds on the player's nodes, as in `player = 1`");
        }
        config_.unity.player_values.push_back(value.is_string() ? value.value_or(std::string())
                                                                : std::to_string(value.value_or(std::int64_t{0})));
    }

    void read_rule(const toml::key& key, const toml::node& value) {
        const std::optional<Rule> rule = find_rule(key.str());
        if (!rule) {
            fail(key.source(), fmt::format("no rule is named `{}`", key.str()), suggest_rule(key.str()));
        }
        const std::string level = read_choice(key, value, {"error", "warning", "off"});
        if (info_of(*rule).severity == Severity::Error && level != "error") {
            fail(value.source(), fmt::format("`{}` is always an error", key.str()),
                 "only warnings can be changed; `plotc rules` shows which those are");
        }
        config_.severities[*rule] =
            level == "error" ? Severity::Error : (level == "off" ? Severity::Off : Severity::Warning);
    }

    FileId id_;
    const SourceFile& file_;
    LineIndex lines_;
    Diagnostics& diagnostics_;
    Config config_;
};

} // namespace

Config parse_config(FileId id, const SourceFile& file, Diagnostics& diagnostics) {
    return ConfigReader(id, file, diagnostics).read();
}

GameLists read_game_lists(FileId id, const SourceFile& file) {
    Diagnostics reported_already;
    ConfigReader reader(id, file, reported_already);
    reader.read();
    return std::move(reader.game_lists);
}

} // namespace plotc
