#include "edit/outside_uses.hpp"

#include "base/unicode.hpp"
#include "playtest/test_file.hpp"
#include "project/game_lists.hpp"
#include "sema/speech.hpp"

namespace plotc {
namespace {

/// The arguments of `see @Command`, without their quotes. A `sign` in quotes or brackets divides nothing.
std::vector<Slice> split_seen_arguments(const SourceFile& file, Slice all, char sign) {
    std::vector<Slice> parts;
    bool is_quoted = false;
    bool is_in_set = false;
    for (std::uint32_t at = all.begin, begin = all.begin; at <= all.end; ++at) {
        const char c = at < all.end ? file.text[at] : '\n';
        if (at == all.end || (c == sign && !is_quoted && !is_in_set)) {
            parts.push_back(without_quotes(file, file.slice_of(trim(file.view({begin, at})))));
            begin = at + 1;
        } else if (c == '\\' && at + 1 < all.end) {
            ++at;
        } else if (c == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && (c == '(' || c == ')')) {
            is_in_set = c == '(' && trim(file.view({begin, at})) == "set";
        }
    }
    return parts;
}

class TextNameFinder {
  public:
    TextNameFinder(const Compilation& compilation, const UndeclaredNames& undeclared)
        : project_(compilation.project), story_(compilation.story), bundle_(story_.bundle), undeclared_(undeclared) {}

    std::vector<Reference> find() {
        const GameSettings& game = project_.config.game;
        if (!game.sets.empty() || game.ends_dialogue || game.starts_once) {
            read_settings(FileId{0});
        }
        for (const FileId id : project_.files.ids()) {
            if (project_.files[id].is_test) {
                read_tests(id);
            }
        }
        return std::move(found_);
    }

  private:
    const SourceFile& file() const { return project_.sources[file_]; }

    void add(Symbol::Is is, std::size_t index, Slice name, NameRole role = NameRole::Reads) {
        found_.push_back({is, role, static_cast<std::uint32_t>(index), {file_, name}});
    }

    void add_link(Slice written, NameRole role) {
        const std::optional<Link> link = bundle_.find_link(normal_name(file().view(written)));
        const DottedName parts = split_at_dot(file(), written);
        if (link && bundle_.is_in_yarn(link->node)) {
            add(Symbol::Is::Node, raw(link->node), written, role);
        } else if (link && parts.owner.empty()) {
            add(Symbol::Is::Instance, raw(link->instance), written, role);
        } else if (link) {
            add(Symbol::Is::Instance, raw(link->instance), parts.owner, role);
            add(Symbol::Is::Node, raw(link->node), parts.name, role);
        }
    }

    std::optional<CommandId> find_declared_command(Slice name) const {
        const std::string wanted = normal_name(file().view(name));
        const auto found = std::ranges::find(bundle_.commands, wanted, &Signature::name);
        return found == bundle_.commands.end() || wanted.empty()
                   ? std::nullopt
                   : std::optional(make_id<CommandId>(static_cast<std::size_t>(found - bundle_.commands.begin())));
    }

    void add_command(Slice name) {
        if (const std::optional<CommandId> declared = find_declared_command(name)) {
            add(Symbol::Is::Command, raw(*declared), name);
        } else if (const auto index = undeclared_.commands.find(file().view(name))) {
            add(Symbol::Is::Command, bundle_.commands.size() + *index, name);
        }
    }

    void read_settings(FileId id) {
        file_ = id;
        const GameLists lists = read_game_lists(id, file());
        for (const ListedEntry& listed : lists.sets) {
            Slice name = without_quotes(file(), listed.span.slice());
            name.begin += file().view(name).starts_with('$') ? 1U : 0U;
            if (const std::optional<VariableId> variable = bundle_.find_variable(normal_name(file().view(name)))) {
                add(Symbol::Is::Variable, raw(*variable), name, NameRole::Writes);
            }
        }
        for (const ListedEntry& listed : lists.ends_dialogue) {
            add_command(without_quotes(file(), listed.span.slice()));
        }
        for (const ListedEntry& listed : lists.starts_once) {
            add_link(without_quotes(file(), listed.span.slice()), NameRole::Links);
        }
    }

    void read_tests(FileId id) {
        using playtest::Does;
        file_ = id;
        Diagnostics reported_already;
        for (const playtest::WrittenStep& step : playtest::parse_tests(id, file(), reported_already).steps) {
            if (step.is_broken || step.does < Does::See || step.does > Does::NoOffer) {
                continue;
            }
            if (step.by == playtest::By::Text) {
                add_speaker(step.subject);
            } else if (step.by == playtest::By::Command) {
                add_seen_command(step);
            }
        }
    }

    void add_speaker(Slice text) {
        const std::optional<Speech> speech = split_speech(file().view(text));
        if (!speech) {
            return;
        }
        for (const std::string_view name : {speech->head, speech->name}) {
            const auto found = std::ranges::find(bundle_.speakers, normal_name(name), &Speaker::name);
            if (found != bundle_.speakers.end()) {
                add(Symbol::Is::Speaker, static_cast<std::size_t>(found - bundle_.speakers.begin()),
                    file().slice_of(name));
                return;
            }
        }
    }

    void add_seen_command(const playtest::WrittenStep& step) {
        // Compiling the test has recorded those that a .dlg declares.
        if (story_.names.commands.find(file().view(step.subject)) == nullptr) {
            add_command(step.subject);
        }
        const std::optional<CommandId> command = find_declared_command(step.subject);
        if (!command || step.arguments.empty()) {
            return;
        }
        std::vector<Slice> arguments = split_seen_arguments(file(), step.arguments, ',');
        const std::vector<Parameter>& parameters = bundle_.commands[*command].parameters;
        if (arguments.size() == 1 && bundle_.has_yarn()) {
            arguments = split_seen_arguments(file(), step.arguments, ' ');
        }
        for (std::size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i) {
            // A set is also written as it prints, and then its cases run on to the end.
            const bool runs_on = i + 1 == parameters.size() && parameters[i].type.kind == Kind::Set;
            add_argument(runs_on ? Slice{arguments[i].begin, step.arguments.end} : arguments[i], parameters[i].type);
        }
    }

    void add_argument(Slice written, const Type& type) {
        if (type.kind == Kind::Link) {
            add_link(written, NameRole::Reads);
        } else if (type.kind == Kind::Enum || type.kind == Kind::Set) {
            add_cases(written, EnumId{type.which});
        } else if (type.kind != Kind::Actor) {
            return;
        } else if (const auto declared = story_.names.actors.find(file().view(written))) {
            add(Symbol::Is::Actor, *declared, written);
        } else if (const auto created = undeclared_.actors.find(file().view(written))) {
            add(Symbol::Is::Actor, bundle_.actors.size() + *created, written);
        }
    }

    void add_cases(Slice written, EnumId type) {
        for (const std::string_view word : words_in(file().view(written))) {
            const Slice name = file().slice_of(word);
            if (file().view({name.end, written.end}).starts_with('.')) {
                if (normal_name(word) == bundle_.enums[type].name) {
                    add(Symbol::Is::Enum, raw(type), name);
                }
            } else if (const auto index = story_.names.cases[type].find(word)) {
                add(Symbol::Is::Case, story_.first_cases[type] + *index, name);
            }
        }
    }

    const Project& project_;
    const Story& story_;
    const Bundle& bundle_;
    const UndeclaredNames& undeclared_;
    FileId file_{};
    std::vector<Reference> found_;
};

} // namespace

std::vector<Reference> find_names_in_text(const Compilation& compilation, const UndeclaredNames& undeclared) {
    return TextNameFinder(compilation, undeclared).find();
}

} // namespace plotc
