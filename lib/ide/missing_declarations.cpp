// Declares a speaker, an actor, a variable, a function or a command from its uses.
#include "base/paths.hpp"
#include "ide/line_reading.hpp"
#include "ide/mending.hpp"
#include "plotc/yarn.hpp"
#include "syntax/habits.hpp"
#include "yarn/commands.hpp"
#include "yarn/draft.hpp"

#include <fmt/core.h>

namespace plotc::ide::mending {
namespace {

bool is_of_kind(Declares one, Declares kind) {
    const auto is_speaker = [](Declares declares) { return declares == Declares::Npc || declares == Declares::Player; };
    return one == kind || (is_speaker(one) && is_speaker(kind));
}

/// The file that has the most declarations of this kind; or else the finding's own, or that with the most of any kind.
const Ast* home_for(const Mending& mending, Declares kind) {
    const Project& project = mending.compilation.project;
    const Ast* best = nullptr;
    std::tuple<std::ptrdiff_t, bool, std::size_t> best_score;
    for (const Ast& ast : mending.compilation.asts) {
        const auto alike = std::ranges::count_if(
            ast.declarations, [&](const Declaration& one) { return is_of_kind(one.declares, kind); });
        const std::tuple score(alike, ast.file == mending.diagnostic().span.file, ast.declarations.size());
        if (project.sources[ast.file].language == Language::Dialogue && (best == nullptr || score > best_score) &&
            can_edit(project, ast.file)) {
            best = &ast;
            best_score = score;
        }
    }
    return best;
}

/// Below the last of its kind, or else below the last declaration, or else above the first node and its comments.
Edit declaration_edit(const Sources& sources, const Ast& ast, Declares kind, const std::string& lines) {
    const Declaration* last = ast.declarations.empty() ? nullptr : &ast.declarations.back();
    for (const Declaration& one : ast.declarations) {
        last = is_of_kind(one.declares, kind) ? &one : last;
    }
    if (last != nullptr) {
        const Slice line = last->items.empty() ? last->line : ast.items[last->items.end - 1].line;
        const std::uint32_t at = std::max(line.begin, last->line.begin);
        return insert_below(sources, {ast.file, {at, at}}, lines);
    }
    const SourceFile& file = sources[ast.file];
    if (ast.nodes.empty()) {
        return append_to(sources, ast.file, lines);
    }
    std::string_view earlier = file.view({0, file.line_at(ast.nodes.front().line.begin).begin});
    for (std::string_view rest = earlier; trim(typing::pop_last_line(rest)).starts_with("//");) {
        earlier = rest;
    }
    const auto at = static_cast<std::uint32_t>(earlier.size());
    return insert_above(sources, {ast.file, {at, at}}, lines + "\n");
}

/// `more` is what has to be declared with it.
void declare(Mending& mending, Declares kind, const std::string& declaration,
             const std::vector<std::string>& more = {}) {
    const Project& project = mending.compilation.project;
    const FileId own = mending.diagnostic().span.file;
    std::string title = fmt::format("Declare `{}`", printable(declaration));
    std::string lines = declaration + "\n";
    std::ranges::for_each(more, [&](const std::string& other) { lines += other + "\n"; });
    if (!more.empty()) {
        title += fmt::format(" and {} that the Yarn scripts use", count_of(more.size(), "more command"));
    }
    if (const Ast* home = home_for(mending, kind)) {
        title += home->file == own ? "" : " in " + printable(file_name(project.sources[home->file].path));
        mending.fixes.push_back({std::move(title), {declaration_edit(project.sources, *home, kind, lines)}});
        return;
    }
    const std::string_view name = kind == Declares::Command ? "commands" : "declarations";
    if (std::optional<NewFile> file = mending.compilation.story.names.instances.find(name) == nullptr
                                          ? new_script(project, own, name, lines)
                                          : std::nullopt) {
        mending.fixes.push_back({fmt::format("{} in a new file, {}.dlg", title, name), {}, std::move(file)});
    }
}

/// Beside a case, as in `x == Mood.Calm`, an unknown name is taken for a case too. On the left it is rather a variable.
bool lacks_variable(const Sources& sources, const Diagnostic& diagnostic) {
    const std::string_view after =
        trim_start(std::string_view(sources[diagnostic.span.file].text).substr(diagnostic.span.end), is_gap);
    return diagnostic.message.starts_with("no variable is named") ||
           (diagnostic.message.find("` has no case `") != std::string::npos &&
            (after.starts_with("==") || after.starts_with("!=")));
}

/// Each use of a name that is not declared has an error of its own.
std::vector<Span> uses_like(const Mending& mending) {
    const Sources& sources = mending.compilation.project.sources;
    const bool is_variable = lacks_variable(sources, mending.diagnostic());
    std::vector<Span> spans;
    for (const Finding& other : mending.compilation.findings) {
        const Span span = other.diagnostic.span;
        const bool is_alike = other.diagnostic.message == mending.diagnostic().message ||
                              (is_variable && lacks_variable(sources, other.diagnostic) &&
                               sources[span.file].view(span.slice()) == mending.marked());
        if (is_alike && tree_of(mending.compilation, span.file) != nullptr) {
            spans.push_back(span);
        }
    }
    return spans;
}

bool is_free_value_name(const Story& story, std::string_view name) {
    const auto is_taken_in = [&](const GraphScope& scope) { return scope.variables.find(name) != nullptr; };
    return yarn::is_declarable(name) && name != "true" && name != "false" &&
           story.names.functions.find(name) == nullptr && story.names.variables.find(name) == nullptr &&
           std::ranges::none_of(story.names.graphs, is_taken_in);
}

void declare_speaker(Mending& mending) {
    const std::string name = normal_name(mending.marked());
    // Someone who speaks an option is the player, and as an npc would only get another warning.
    const Story& story = mending.compilation.story;
    const bool has_option = std::ranges::any_of(story.bundle.steps, [&](const Step& step) {
        return step.action == Action::Option && story.bundle.speakers.contains(step.speaker()) &&
               story.bundle.speakers[step.speaker()].name == name;
    });
    if (is_note_mark(take_while(name, is_name_part))) {
        return;
    }
    if (!has_option) {
        declare(mending, Declares::Npc, "npc " + name);
    }
    declare(mending, Declares::Player, "player " + name);
}

void declare_variable(Mending& mending) {
    const Compilation& compilation = mending.compilation;
    const std::string name = normal_name(mending.marked());
    if (!is_free_value_name(compilation.story, name)) {
        return;
    }
    Type type;
    bool is_set = false;
    bool must_be_constant = false;
    for (const Span use : uses_like(mending)) {
        const typing::Surroundings around = surroundings_at(compilation, use.file, use.begin);
        const typing::Reading reading = typing::read_line(around);
        is_set |= reading.wants == typing::Wants::Assignee;
        must_be_constant |= reading.is_constant;
        type = common_type(type, type_from_use(compilation, use));
    }
    type = common_type(type, {Kind::Int});
    const Bundle& bundle = compilation.story.bundle;
    const bool tells_type = type.kind != Kind::Enum && type.kind != Kind::Set && type.kind != Kind::Text;
    const std::string rest =
        fmt::format("{}{} = {}", name, tells_type ? "" : ": " + bundle.spell(type), first_value_of(bundle, type));
    if (must_be_constant && !is_set) {
        declare(mending, Declares::Let, "let " + rest);
    } else if (!must_be_constant) {
        declare(mending, Declares::Var, "var " + rest);
    }
    if (!must_be_constant && !is_set) {
        declare(mending, Declares::Extern, fmt::format("extern {}: {}", name, bundle.spell(type)));
    }
}

void declare_function(Mending& mending) {
    const Compilation& compilation = mending.compilation;
    const std::string name = normal_name(mending.marked());
    GuessedInputs inputs;
    Type result;
    for (const Span use : uses_like(mending)) {
        const typing::Surroundings around = surroundings_at(compilation, use.file, use.begin);
        if (typing::read_line(around).is_constant) {
            return; // The game cannot be asked when compiling.
        }
        inputs.add_use(arguments_after(compilation, use).value_or(std::vector<GuessedInputs::Given>()));
        const std::string_view call = around.after.substr(0, typing::length_of_operand(around, around.after));
        result = common_type(
            result,
            type_from_use(compilation, {use.file, {use.begin, use.begin + static_cast<std::uint32_t>(call.size())}}));
    }
    if (is_free_value_name(compilation.story, name)) {
        const Bundle& bundle = compilation.story.bundle;
        declare(mending, Declares::Function,
                fmt::format("function {}{}: {}", name, inputs.spelt(bundle),
                            bundle.spell(common_type(result, {Kind::String}))));
    }
}

/// By name, the commands that Yarn scripts use and that are not declared: as the game's C# has them, or else as they
/// are used.
std::map<std::string, std::string> drafts_of_yarn_commands(const Compilation& compilation) {
    const Project& project = compilation.project;
    std::map<std::string, std::string> drafts;
    for (const yarn::Host& host : {yarn::Host(), project.host}) {
        const std::string text = yarn::draft_commands(project.sources, compilation.yarn_scripts, compilation.story,
                                                      project.yarn_definitions, host)
                                     .text;
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view line = typing::pop_first_line(rest);
            const std::string name(line.starts_with("command ") ? take_while(line.substr(8), is_name_part) : "");
            if (!name.empty() && (host.defined.commands.empty() || drafts.contains(name))) {
                drafts[name] = line;
            }
        }
    }
    return drafts;
}

void add_uses_in_yarn(const Compilation& compilation, std::string_view name, GuessedInputs& inputs) {
    for (const yarn::Script& script : compilation.yarn_scripts) {
        for (const yarn::Statement& statement : script.statements) {
            const std::vector<CommandWord> words =
                statement.is == yarn::Statement::Is::Command
                    ? split_command(compilation.project.sources[script.file].view(statement.text))
                    : std::vector<CommandWord>();
            if (!words.empty() && words.front().text == name) {
                std::vector<GuessedInputs::Given> given;
                for (const CommandWord& word : std::span(words).subspan(1)) {
                    given.push_back({"", type_of_bare_text(compilation.story, word.text)});
                }
                inputs.add_use(given);
            }
        }
    }
}

/// Once a project declares one command, its Yarn scripts may use no other. So the first brings all of theirs with it.
void declare_command(Mending& mending) {
    const Compilation& compilation = mending.compilation;
    const std::string name = normal_name(mending.marked());
    std::map<std::string, std::string> drafts = drafts_of_yarn_commands(compilation);
    GuessedInputs inputs;
    bool is_used_outside_yarn = false;
    for (const Finding& other : compilation.findings) {
        const Span span = other.diagnostic.span;
        const SourceFile& file = compilation.project.sources[span.file];
        if (other.diagnostic.rule == Rule::UnknownCommand && file.view(span.slice()) == mending.marked() &&
            (file.language == Language::Dialogue || file.language == Language::Plot)) {
            inputs.add_use(arguments_of_command(compilation, span));
            is_used_outside_yarn = true;
        }
    }
    if (!is_used_outside_yarn && !drafts.contains(name)) {
        return;
    }
    add_uses_in_yarn(compilation, name, inputs);
    const std::string declaration =
        is_used_outside_yarn ? "command " + name + inputs.spelt(compilation.story.bundle) : drafts[name];
    drafts.erase(name);
    const bool is_first = compilation.project.yarn_definitions.commands.empty() &&
                          std::ranges::all_of(compilation.story.names.commands.values(), [&](CommandId id) {
                              const Signature& command = compilation.story.bundle.commands[id];
                              return command.built_in || command.name == "wait" || command.name == "stop";
                          });
    std::vector<std::string> more;
    for (const auto& [other, draft] : is_first ? drafts : std::map<std::string, std::string>()) {
        more.push_back(draft);
    }
    declare(mending, Declares::Command, declaration, more);
}

/// Below the last `<<declare>>` of the file that has the most, or else at the top of the finding's own node.
std::optional<Edit> yarn_declaration_edit(const Mending& mending, const std::string& declaration) {
    const Project& project = mending.compilation.project;
    Span last;
    std::size_t most = 0;
    for (const yarn::Script& script : mending.compilation.yarn_scripts) {
        std::size_t count = 0;
        for (const yarn::Statement& statement : script.statements) {
            if (statement.is == yarn::Statement::Is::Declare && ++count > most && can_edit(project, script.file) &&
                !project.sources[script.file].path.ends_with(".yarnproject")) {
                last = {script.file, statement.whole};
                most = count;
            }
        }
    }
    if (last.exists()) {
        const SourceFile& file = project.sources[last.file];
        return insert_below(
            project.sources, last,
            fmt::format("{}{}\n", typing::indentation_of(file.view(file.line_at(last.begin))), declaration));
    }
    const Span span = mending.diagnostic().span;
    const std::string_view rest = std::string_view(mending.file().text).substr(span.begin);
    const typing::Surroundings around = surroundings_at(mending.compilation, span.file, span.begin);
    const std::size_t below = std::min(rest.find("\n---"), rest.find("\r---"));
    if (around.section != typing::Section::YarnBody && below == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view fence =
        around.section == typing::Section::YarnBody ? around.heading : rest.substr(below + 1, 3);
    return insert_below(project.sources, {span.file, mending.file().slice_of(fence)}, declaration + "\n");
}

void declare_in_yarn(Mending& mending) {
    const Story& story = mending.compilation.story;
    const std::string_view name = mending.marked().substr(mending.marked().starts_with('$') ? 1 : 0);
    const VariableId* id = story.names.variables.find(name);
    const Type type = id != nullptr ? story.bundle.variables[*id].type : Type{};
    std::vector<std::string> values{"0", "\"\"", "false"};
    if (type.kind == Kind::Enum) {
        values = {story.bundle.spell(type) + "." + first_value_of(story.bundle, type)};
    } else if (type.kind != Kind::Unknown) {
        values = {type.is_number() ? "0" : first_value_of(story.bundle, type)};
    }
    for (const std::string& value : id != nullptr ? values : std::vector<std::string>()) {
        const std::string declaration = fmt::format("<<declare ${} = {}>>", name, value);
        if (std::optional<Edit> edit = yarn_declaration_edit(mending, declaration)) {
            const FileId home = edit->span.file;
            const std::string place =
                home == mending.diagnostic().span.file
                    ? ""
                    : " in " + printable(file_name(mending.compilation.project.sources[home].path));
            mending.fixes.push_back({fmt::format("Add `{}`{}", printable(declaration), place), {std::move(*edit)}});
        }
    }
}

} // namespace

void add_declarations(Mending& mending) {
    const Rule rule = mending.diagnostic().rule;
    const std::string_view message = mending.diagnostic().message;
    const Language language = mending.file().language;
    // A test uses what the story has, so a name that only a test has is a slip.
    if (language == Language::Other) {
        return;
    }
    if (rule == Rule::UnknownSpeaker) {
        declare_speaker(mending);
    } else if (rule == Rule::UnknownCommand) {
        declare_command(mending);
    } else if (message.starts_with("no actor is named") && yarn::is_declarable(mending.marked()) &&
               message.ends_with(fmt::format("`{}`", mending.marked()))) {
        declare(mending, Declares::Actor, fmt::format("actor {}", mending.marked()));
    } else if (lacks_variable(mending.compilation.project.sources, mending.diagnostic()) &&
               language != Language::Yarn) {
        declare_variable(mending);
    } else if (message.starts_with("no function is named") && language != Language::Yarn) {
        declare_function(mending);
    } else if (message.starts_with("nothing tells whether `$") ||
               (rule == Rule::SimilarName && message.starts_with("`$"))) {
        declare_in_yarn(mending);
    }
}

} // namespace plotc::ide::mending
