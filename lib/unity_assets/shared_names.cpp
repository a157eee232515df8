#include "unity_assets/shared_names.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "sema/literals.hpp"
#include "sema/sema.hpp"
#include "sema/tags.hpp"
#include "unity_assets/script_text.hpp"

#include <fmt/core.h>

namespace plotc::unity {
namespace {

bool is_speaker_kind(Needed kind) { return kind == Needed::Player || kind == Needed::Npc; }
Needed namespace_of(Needed kind) { return kind == Needed::Npc ? Needed::Player : kind; }

/// Whether a line that starts with this name and a colon is sure to be read as theirs.
bool can_head_line(std::string_view name) {
    const auto is_harmless = [](char32_t c) {
        return is_speaker_part(c) || std::u32string_view(U" ?!&,").find(c) != std::u32string_view::npos;
    };
    return (is_name_part(first_point(name).value) || name.starts_with("??")) && name.size() < 200 &&
           take_while(name, is_harmless) == name && normal_name(name) == name;
}

std::string legal_name(Needed kind, const std::string& original) {
    if (is_speaker_kind(kind)) {
        return can_head_line(original) ? original : to_place_name(original.size() < 200 ? original : "", "Speaker");
    }
    std::string name = to_place_name(original, "test");
    std::ranges::replace(name, '-', '_');
    return is_name_start(first_point(name).value) ? name : "predicate_" + name;
}

/// The language's own. A project may declare these, but its other scripts would then lose them.
bool is_built_in_name(Needed kind, std::string_view name) {
    static const std::set<std::string_view> functions{"and",   "or",     "not",   "true", "false", "visits",
                                                      "seen",  "random", "min",   "max",  "abs",   "clamp",
                                                      "floor", "ceil",   "round", "vec2", "vec3"};
    static const std::set<std::string_view> commands{"CreateActor", "RemoveActor", "SetPosition", "SetRotation",
                                                     "Delay",       "Await",       "Play"};
    return !is_speaker_kind(kind) && (kind == Needed::Function ? functions : commands).contains(name);
}

std::string spell_declaration(Needed kind, const std::string& original, const Need& need) {
    if (is_speaker_kind(kind)) {
        const bool is_bare = need.name.find_first_of("?!&,") == std::string::npos;
        return fmt::format("{} {}{}", kind == Needed::Player ? "player" : "npc",
                           is_bare ? need.name : quote_text(need.name),
                           need.name == original ? "" : " " + quote_text(original));
    }
    std::string parameters;
    for (std::size_t i = 0; i < need.most_arguments; ++i) {
        parameters += fmt::format("{}value{}: string{}", i == 0 ? "" : ", ",
                                  need.most_arguments == 1 ? "" : std::to_string(i + 1),
                                  i < need.least_arguments ? "" : " = \"\"");
    }
    return kind == Needed::Function ? fmt::format("function {}({}): bool", need.name, parameters)
                                    : fmt::format("command {}({})", need.name, parameters);
}

} // namespace

std::string UniqueNames::claim(const std::string& name) {
    std::string chosen = name;
    while (!add(chosen)) {
        chosen = fmt::format("{}_{}", name, ++last_number_.try_emplace(name, 1).first->second);
    }
    return chosen;
}

Call as_command(const Call& action) {
    if (legal_name(Needed::Command, action.name) == action.name && !is_built_in_name(Needed::Command, action.name)) {
        return action;
    }
    Call general{"Action", action.arguments};
    general.arguments.insert(general.arguments.begin(), action.name);
    return general;
}

void SharedNames::add_script(const SourceFile& file, const Ast& ast) {
    std::string graph = ast.nodes.empty() ? "" : graph_name_of(file.path);
    for (const Declaration& declaration : ast.declarations) {
        const std::string name = normal_name(unescape(file.view(declaration.name)));
        Declared declared{declaration.declares == Declares::Command ? Needed::Command : Needed::Function};
        switch (declaration.declares) {
        case Declares::Dialogue: graph = name; continue;
        case Declares::Instance: graphs_.add(fold_case_utf8(name)); continue;
        case Declares::Player: declared.kind = Needed::Player; break;
        case Declares::Npc: declared.kind = Needed::Npc; break;
        case Declares::Command: break;
        case Declares::Function: declared.is_usable = file.view(declaration.type.whole) == "bool"; break;
        case Declares::Var:
        case Declares::Let:
        case Declares::Extern:
        case Declares::Drive: declared.is_usable = false; break; // they share the functions' names
        default: continue;
        }
        for (const Item& parameter : declaration.items.of(ast.items)) {
            ++declared.most_arguments;
            declared.least_arguments =
                parameter.value_text.empty() ? declared.most_arguments : declared.least_arguments;
            declared.is_usable = declared.is_usable && file.view(parameter.type.whole) == "string";
        }
        declared_.emplace(std::pair(namespace_of(declared.kind), name), declared);
    }
    graphs_.add(fold_case_utf8(graph));
    for (const std::uint32_t index : ast.tagged) {
        for (const std::string_view tag : split_tags(file.view(ast.statements[index].tags()))) {
            if (const auto id = tag_value(tag, "id:")) {
                ids_.add(normal_name(*id));
            }
        }
    }
}

void SharedNames::add_need(Needed kind, const std::string& name, std::size_t arguments, std::size_t user) {
    Need& need = needs_[{kind, name}];
    need.least_arguments = std::min(need.least_arguments, arguments);
    need.most_arguments = std::max(need.most_arguments, arguments);
    need.users.insert(user);
}

void SharedNames::add_asset(std::size_t index, const DialogueAsset& asset) {
    for (const AssetNode& node : asset.nodes) {
        if (!node.speaker.empty()) {
            add_need(node.is_player ? Needed::Player : Needed::Npc, node.speaker, 0, index);
        }
        for (const std::vector<Call>& group : node.condition) {
            for (const Call& test : group) {
                add_need(Needed::Function, test.name, test.arguments.size(), index);
            }
        }
        for (const std::vector<Call>* actions : {&node.on_enter, &node.on_exit}) {
            for (const Call& action : *actions) {
                const Call command = as_command(action);
                add_need(Needed::Command, command.name, command.arguments.size(), index);
            }
        }
    }
}

void SharedNames::settle(Needed kind, const std::string& original, Need& need) {
    const std::string base = legal_name(kind, original);
    need.name = base;
    for (;; need.name = fmt::format("{}_{}", base, ++last_number_.try_emplace(base, 1).first->second)) {
        if (is_built_in_name(kind, need.name)) {
            continue;
        }
        const auto [known, is_new] = declared_.try_emplace({namespace_of(kind), need.name});
        Declared& declared = known->second;
        if (is_new ||
            (declared.is_usable && declared.kind == kind && declared.least_arguments <= need.least_arguments &&
             declared.most_arguments >= need.most_arguments)) {
            declared.is_usable = false;
            need.declaration = is_new ? spell_declaration(kind, original, need) : "";
            return;
        }
    }
}

void SharedNames::settle() {
    declared_.try_emplace({Needed::Player, "Player"}, Declared{Needed::Player});
    declared_.try_emplace({Needed::Player, "Npc"}, Declared{Needed::Npc});
    for (const bool is_legal : {true, false}) { // a name that had to be changed gives way to one that did not
        for (auto& [key, need] : needs_) {
            if ((legal_name(key.first, key.second) == key.second) == is_legal) {
                settle(key.first, key.second, need);
            }
        }
    }
}

std::string SharedNames::claim_stem(std::string_view path) {
    const auto claim = [&](const std::string& stem) {
        return graphs_.add(fold_case_utf8(graph_name_of(stem + ".dlg")));
    };
    std::string stem(file_stem(path));
    if (!stem.empty() && claim(stem)) {
        return stem;
    }
    const std::string base = fmt::format("{}_{}", to_place_name(file_name(parent_path(path)), "asset"), stem);
    stem = base;
    for (std::size_t number = 2; !claim(stem); ++number) {
        stem = fmt::format("{}_{}", base, number);
    }
    return stem;
}

std::string SharedNames::claim_id(const std::string& id, const std::string& graph) {
    return ids_.add(id) ? id : ids_.claim(id + "-" + graph);
}

bool SharedNames::is_graph(const std::string& name) const { return graphs_.contains(fold_case_utf8(name)); }

} // namespace plotc::unity
