// Finds what the player would refuse when a component of a scene starts its story.
#pragma once

#include "driver/compile.hpp"
#include "plotc/scene.hpp"

namespace plotc {

class ComponentChecker {
  public:
    /// The story has the component's link.
    void check(const StoryComponent& component, const Story& story);
    /// None of the stories has it.
    void report_dangling(const StoryComponent& component, const std::vector<const Compilation*>& stories);
    std::vector<GameFinding> finish(Sources& sources) { return faults_.finish(sources); }

  private:
    void complain(const StoryComponent& component, const unity::Place& place, Rule rule, std::string message,
                  std::string help);
    /// Nothing if it is at fault.
    std::optional<Setting> check_override(const StoryComponent& component, const Bundle& bundle, GraphId graph,
                                          const WrittenOverride& written);
    void check_key(const StoryComponent& component, const Story& story, GraphId graph);
    const std::vector<Overridable>& overridable_in(const Bundle& bundle, const std::string& link);

    SceneFaults faults_{"the object", "an object"};
    std::map<std::pair<const Bundle*, std::string>, std::vector<Overridable>> overridable_;
    std::map<const Bundle*, NameSet> links_;
    std::map<std::tuple<const Story*, GraphId, std::string>, const StoryComponent*> keys_;
};

} // namespace plotc
