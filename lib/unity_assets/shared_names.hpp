// Graph names, ids and declarations are project-wide in scripts, while each asset stands alone: copies share GUIDs,
// and every file uses the same actions. This hands out the names, so that the scripts made from any number of assets
// fit each other and the scripts that the project has already.
#pragma once

#include "syntax/ast.hpp"
#include "unity_assets/dialogue_asset.hpp"

#include <set>
#include <unordered_set>

namespace plotc::unity {

/// Names that are in use, and new ones that are not.
class UniqueNames {
  public:
    bool add(const std::string& name) { return used_.insert(name).second; }
    bool contains(const std::string& name) const { return used_.contains(name); }
    /// `name`, or else `name_2`, `name_3`...
    std::string claim(const std::string& name);

  private:
    std::unordered_set<std::string> used_;
    std::unordered_map<std::string, std::size_t> last_number_;
};

enum class Needed : std::uint8_t { Npc, Player, Function, Command };

/// A speaker, function or command that some asset uses.
struct Need {
    std::string name;        ///< As scripts write it.
    std::string declaration; ///< Empty if the project has one that fits.
    std::size_t least_arguments = SIZE_MAX;
    std::size_t most_arguments = 0;
    std::set<std::size_t> users; ///< The assets.
};

class SharedNames {
  public:
    using Needs = std::map<std::pair<Needed, std::string>, Need>;

    /// Takes in what a script of the project declares.
    void add_script(const SourceFile& file, const Ast& ast);
    void add_asset(std::size_t index, const DialogueAsset& asset);
    /// Gives each need its name, once everything has been added.
    void settle();

    /// The asset's stem, or, if that graph exists, its folder and stem.
    std::string claim_stem(std::string_view path);
    /// `id`, or, if it is in use, `id-graph`.
    std::string claim_id(const std::string& id, const std::string& graph);
    bool is_graph(const std::string& name) const;

    const Needs& needs() const { return needs_; }
    const std::string& name_of(Needed kind, const std::string& name) const { return needs_.at({kind, name}).name; }

  private:
    struct Declared {
        Needed kind{};
        std::size_t least_arguments = 0;
        std::size_t most_arguments = 0;
        bool is_usable = true; ///< It takes only strings, and no other need has it.
    };

    void add_need(Needed kind, const std::string& name, std::size_t arguments, std::size_t user);
    void settle(Needed kind, const std::string& original, Need& need);

    Needs needs_;
    std::map<std::pair<Needed, std::string>, Declared> declared_; ///< All speakers are under Player.
    std::unordered_map<std::string, std::size_t> last_number_;
    UniqueNames graphs_; ///< In folded case, since they become the names of files.
    UniqueNames ids_;
};

/// The command that carries out `action`. One whose name is no name, such as `open door`, is `@Action: "open door"`.
Call as_command(const Call& action);

} // namespace plotc::unity
