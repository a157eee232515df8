// Animator states: from an inline tree or a controller to a table of hashes, and the variables that follow them.
#include "sema/animators.hpp"

#include "base/state_hash.hpp"
#include "base/unicode.hpp"
#include "sema/values.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

struct WrittenState {
    AnimatorState state;
    Slice slice;
};

/// A clip is written `State/Clip`, or `/Clip` under its state.
std::vector<WrittenState> read_tree(const SourceFile& file, std::span<const Item> items) {
    std::vector<WrittenState> states;
    std::vector<AnimatorState> ancestors;
    std::unordered_set<std::string> paths;
    for (const Item& item : items) {
        ancestors.resize(std::min<std::size_t>(item.depth - 1U, ancestors.size()));
        const std::string_view name = file.view(item.name);
        const std::size_t slash = ancestors.empty() ? std::string_view::npos : name.find('/');
        AnimatorState state = ancestors.empty() ? AnimatorState{} : ancestors.back();
        if (slash != 0) {
            const std::string path = (ancestors.empty() ? "" : state.path + ".") + std::string(name.substr(0, slash));
            state = {path, state_hash(path), state.hash};
            if (paths.insert(path).second || slash == std::string_view::npos) {
                states.push_back({state, item.name});
            }
        }
        if (slash != std::string_view::npos) {
            state = {state.path + std::string(name.substr(slash)), clip_hash(state.hash, name.substr(slash + 1)),
                     state.hash};
            states.push_back({state, item.name});
        }
        ancestors.push_back(std::move(state));
    }
    return states;
}

std::vector<WrittenState> read_states(Analysis& analysis, const Declared& declared) {
    const SourceFile& file = analysis.sources[declared.ast->file];
    const Declaration& syntax = *declared.syntax;
    std::vector<WrittenState> states;
    if (syntax.broken) {
        return states;
    }
    if (!syntax.has_target) {
        if (syntax.items.empty()) {
            report(analysis.diagnostics, Rule::Syntax, {declared.ast->file, syntax.name}, "this animator has no states")
                .with_help("indent its layers and states below it, or name its file: `= \"Hero.controller\"`");
        }
        return read_tree(file, syntax.items.of(declared.ast->items));
    }
    const Span where(declared.ast->file, syntax.target);
    for (AnimatorState& state : analysis.resources.read_states(where, file.view(syntax.target), analysis.diagnostics)
                                    .value_or(std::vector<AnimatorState>())) {
        states.push_back({std::move(state), syntax.target});
    }
    return states;
}

NameMap<std::vector<std::uint32_t>> index_tails(const std::vector<AnimatorState>& states) {
    NameSet tails;
    std::vector<std::vector<std::uint32_t>> rows;
    const auto add = [&](std::string_view tail, std::uint32_t row, std::size_t whole_paths) {
        const std::uint32_t index = tails.add(tail).first;
        rows.resize(tails.size());
        if (index >= whole_paths) {
            rows[index].push_back(row);
        }
    };
    for (std::uint32_t row = 0; row < states.size(); ++row) {
        add(states[row].path, row, 0);
    }
    const std::size_t whole_paths = tails.size(); // a whole path wins over the same words as a tail
    for (std::uint32_t row = 0; row < states.size(); ++row) {
        const std::string_view path = states[row].path;
        std::size_t parts = 0;
        for (std::size_t dot = path.rfind('.'); dot != std::string_view::npos && dot > 0 && ++parts <= 128;
             dot = path.rfind('.', dot - 1)) {
            add(path.substr(dot + 1), row, whole_paths);
        }
    }
    NameMap<std::vector<std::uint32_t>> index;
    for (std::uint32_t i = 0; i < tails.size(); ++i) {
        index.add(tails[i], std::move(rows[i]));
    }
    return index;
}

std::int32_t layer_of(const std::vector<AnimatorState>& states, std::uint32_t row) {
    for (std::uint32_t above = row; above-- > 0 && states[row].parent_hash != 0;) {
        row = states[above].hash == states[row].parent_hash ? above : row;
    }
    return states[row].hash;
}

class DriveCases {
  public:
    DriveCases(Analysis& analysis, const Scope& scope, VariableId variable, AnimatorId animator)
        : analysis_(analysis), scope_(scope), animator_(animator), drive_{variable} {}

    void add(const Item& item, CodeId value) {
        const std::string_view written = scope_.view(item.name);
        const std::optional<std::uint32_t> row = resolve_animator_state(
            scope_, animator_, written.starts_with('"') ? written.substr(1, written.size() - 2) : written, item.name);
        if (!row) {
            return;
        }
        const std::vector<AnimatorState>& states = scope_.bundle.animators[animator_].states;
        const std::int32_t layer = layer_of(states, *row);
        if (const auto [first, is_new] = places_.emplace(*row, item.name); !is_new) {
            analysis_.report_duplicate("a case for a state", states[*row].path, scope_.span(item.name),
                                       scope_.span(first->second));
        } else if (drive_.cases.empty() || layer == drive_.layer_hash) {
            first_ = drive_.cases.empty() ? item.name : first_;
            drive_.layer_hash = layer;
            drive_.cases.push_back({states[*row].hash, value});
        } else {
            scope_
                .report(Rule::TypeMismatch, item.name,
                        fmt::format("`{}` is in another layer than the states above it", states[*row].path))
                .with_note(scope_.span(first_), "this state decides the layer")
                .with_help("layers run side by side, so a `drive` follows only one; declare another for this layer");
        }
    }

    void finish() { analysis_.story.bundle.animators[animator_].drives.push_back(std::move(drive_)); }

  private:
    Analysis& analysis_;
    const Scope& scope_;
    AnimatorId animator_;
    Drive drive_;
    Slice first_;
    std::unordered_map<std::uint32_t, Slice> places_;
};

} // namespace

void define_animators(Analysis& analysis) {
    for (const AnimatorId id : analysis.animators.ids()) {
        const Declared& declared = analysis.animators[id];
        std::vector<AnimatorState>& states = analysis.story.bundle.animators[id].states;
        std::unordered_map<std::int32_t, WrittenState> by_hash;
        for (const WrittenState& next : read_states(analysis, declared)) {
            const auto [first, is_new] = by_hash.emplace(next.state.hash, next);
            const Span where(declared.ast->file, next.slice);
            const Span first_place = declared.syntax->has_target ? Span() : Span(where.file, first->second.slice);
            if (first->second.state.path != next.state.path) {
                report(analysis.diagnostics, Rule::HashCollision, where,
                       fmt::format("`{}` and `{}` have the same hash, {}", first->second.state.path, next.state.path,
                                   next.state.hash))
                    .with_note(first_place, "the other state is here")
                    .with_help("Unity cannot tell them apart; rename either");
            } else if (!is_new) {
                // In a controller, a state and a machine may share a name; they are then one to Unity too.
                if (!declared.syntax->has_target) {
                    analysis.report_duplicate("a state", next.state.path, where, first_place);
                }
                continue;
            }
            states.push_back(next.state);
        }
        analysis.story.names.states.add(index_tails(states));
    }
}

std::optional<std::uint32_t> resolve_animator_state(const Scope& scope, AnimatorId animator, std::string_view path,
                                                    Slice where) {
    const Animator& declared = scope.bundle.animators[animator];
    const std::vector<std::uint32_t>* rows = scope.names.states[animator].find(path);
    if (rows != nullptr && rows->size() == 1) {
        return rows->front();
    }
    if (rows != nullptr) {
        std::vector<std::string> paths;
        for (std::size_t i = 0; i < std::min<std::size_t>(rows->size(), 8); ++i) {
            paths.push_back(declared.states[(*rows)[i]].path);
        }
        scope
            .report(Rule::AmbiguousState, where,
                    fmt::format("`{}` fits {} states of `{}`", path, rows->size(), declared.name))
            .with_help("write more of the path: among them are " + list_names(paths));
    } else if (!declared.states.empty()) {
        const std::string_view last = path.substr(path.rfind('.') + 1);
        const std::vector<std::uint32_t>* moved = scope.names.states[animator].find(last);
        const auto nearest = scope.names.states[animator].nearest(path);
        Diagnostic& diagnostic =
            scope.report(Rule::UnknownState, where, fmt::format("`{}` has no state `{}`", declared.name, path));
        const std::size_t slash = path.rfind('/');
        if (slash != std::string_view::npos && scope.names.states[animator].find(path.substr(0, slash)) != nullptr &&
            !(nearest && nearest->name.find('/') != std::string_view::npos)) {
            diagnostic.with_help(
                "the state has no such clip in a blend tree; a controller's clips are known only where "
                "their .meta files are, and `plotc states FILE.controller` lists them");
        } else if (moved != nullptr && moved->size() == 1) {
            diagnostic.with_help(did_you_mean(declared.states[moved->front()].path));
        } else {
            diagnostic.with_help(
                nearest ? did_you_mean(nearest->name)
                        : "it may have been renamed; `plotc states FILE.controller` lists a controller's states");
        }
    }
    return std::nullopt;
}

void define_drive(Analysis& analysis, const Scope& scope, VariableId variable) {
    const Declaration& syntax = *analysis.variables[variable].declared.syntax;
    Variable& declared = analysis.story.bundle.variables[variable];
    const Type animator = resolve_state_type(scope, syntax.target);
    std::optional<DriveCases> cases;
    if (animator.kind == Kind::State) {
        cases.emplace(analysis, scope, variable, AnimatorId{animator.which});
    }
    std::optional<Slice> fallback;
    bool any_broken = false;
    for (const Item& item : syntax.items.of(scope.ast.items)) {
        any_broken |= item.broken;
        const std::uint64_t seed = text_seed_of({"drive", declared.name, scope.view(item.name)});
        const CodeId value = compile_value(scope, item, {declared.type, declared.name, Needs::Nothing, seed}).code;
        if (scope.view(item.name) != "else") {
            if (cases && !item.broken) {
                cases->add(item, value);
            }
        } else if (fallback) {
            analysis.report_duplicate("a case", "else", scope.span(item.name), scope.span(*fallback));
        } else {
            fallback = item.name;
            declared.value = value;
        }
    }
    if (!fallback && !any_broken) {
        scope.report(Rule::Syntax, syntax.name, fmt::format("`{}` has no `else`", declared.name))
            .with_help("add a last line such as `else = Normal`, for its first value and for the states not listed");
    }
    if (cases) {
        cases->finish();
    }
}

} // namespace plotc
