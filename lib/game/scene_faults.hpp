// Mistakes in components. One line of a prefab may be at fault in many scenes, and is reported once.
#pragma once

#include "base/diagnostic.hpp"
#include "unity_assets/scenes.hpp"

namespace plotc {

struct GameFinding {
    Diagnostic diagnostic;
    std::vector<std::string> scenes; ///< Those that have it, if it is written in a prefab.
};

/// A component as `Scenes::visit` gives it.
struct SceneComponent {
    const unity::Address& address;
    const unity::Values& values;

    /// Where its own file has `property`, which may be null, or else the instance that brings it in.
    unity::Place own_place(const unity::Property* property) const;
    /// Where the value at `path` is written, in whichever file; failing that, its own place.
    unity::Place place_of(std::string_view path) const;
};

bool is_scene_name(std::string_view path);

/// A help, which starts with the name that was perhaps meant.
std::string advice_in_unity(const std::optional<std::string>& meant, const std::string& cure);

/// Adds the line to `sources`.
Span span_of(Sources& sources, const unity::Place& place);

class SceneFaults {
  public:
    struct Holder {
        std::string file;
        std::string name; ///< Of the GameObject; empty if it is not known.
    };

    /// A message starts with `noun` and the holder's name, or with `unnamed`.
    SceneFaults(std::string noun, std::string unnamed) : noun_(std::move(noun)), unnamed_(std::move(unnamed)) {}

    /// The diagnostic has no span yet, and its message reads on from the holder.
    void add(Holder holder, const unity::Place& place, Diagnostic diagnostic);
    std::vector<GameFinding> finish(Sources& sources);

  private:
    struct Held {
        Diagnostic diagnostic;
        unity::Place place;
        std::vector<Holder> holders;
    };

    std::string noun_;
    std::string unnamed_;
    std::map<std::tuple<std::string, std::uint32_t, std::string>, Held> faults_;
};

} // namespace plotc
