// Plays the scenes that its arguments name. One build then serves many tests.
#include <cstdio>
#include <string_view>

namespace game {
bool playBlinds(std::string_view scene);
bool playOrder(std::string_view scene);
bool playReferences(std::string_view scene);
}  // namespace game

int main(int count, char** words) {
    for (int i = 1; i < count; ++i) {
        const std::string_view scene = words[i];
        if (!game::playOrder(scene) && !game::playReferences(scene) && !game::playBlinds(scene)) {
            std::fprintf(stderr, "there is no scene %s\n", words[i]);
            return 3;
        }
    }
}
