// What state-driven cameras and objects share: each follows one layer of an Animator, which must first be found.
#pragma once

#include "game/controllers.hpp"
#include "game/game.hpp"

namespace plotc {

struct FollowerKind {
    const unity::ComponentKind& component;
    std::string noun;
    std::string full_noun; ///< With its article.
    std::string animator_field;
    std::string layer_field;
    std::string animator_label; ///< As the Inspector shows that field.
    /// The members that C# assigns to give one its Animator.
    std::vector<std::string> animator_members;
    Followers Game::*tally;
};

struct FollowerContext {
    const FileSystem& files;
    unity::Scenes& scenes;
    Controllers& controllers;
    std::function<const GameCode&()> code; ///< It is asked for only if a follower has no Animator.
    Game& game;
};

struct FollowedLayer {
    const Controllers::Found& found;
    const unity::ControllerLayer& layer;
    std::span<const AnimatorState> states;
};

class FollowerChecker {
  public:
    using CheckRows = std::function<void(const SceneComponent&, const FollowedLayer&)>;

    FollowerChecker(const FollowerKind& kind, const FollowerContext& context)
        : kind_(kind), context_(context), faults_("the " + kind.noun, kind.full_noun) {}

    /// Adds to the game's findings, tally and details. `check_rows` is called for each follower whose layer is known.
    void run(const CheckRows& check_rows);
    void complain(const SceneComponent& follower, const unity::Place& place, std::string message, std::string help);

  private:
    void check(const SceneComponent& follower, const CheckRows& check_rows);
    void check_missing_animator(const SceneComponent& follower, const unity::Property* reference);
    void pass_over(const SceneComponent& follower, std::string_view why);

    const FollowerKind& kind_;
    const FollowerContext& context_;
    SceneFaults faults_;
};

/// A state's hash, as a scene writes it.
std::int32_t hash_in(std::string_view text);

/// The position of the list's item at `path`, from 1.
unity::ObjectId row_number(const std::string& path);

} // namespace plotc
