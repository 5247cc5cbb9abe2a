// `peer tiles|hashlife FILE GENERATIONS` prints the seconds that lifelib took, and the population.
// Its tiles have no Python interface, so this uses the headers that python-lifelib installs.

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "pattern2.h"
#include "upattern.h"

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

int main(int count, char* words[]) {
    if (count != 4) {
        std::cerr << "give tiles or hashlife, then a file and a count of generations\n";
        return 2;
    }
    const std::string engine = words[1];
    const uint64_t generations = std::stoull(words[3]);
    apg::lifetree<uint32_t, 1> tree(1000);
    apg::pattern pattern(&tree, std::string(words[2]));

    if (engine == "tiles") {
        std::vector<apg::bitworld> layers = {pattern.flatlayer(0)};
        apg::upattern<apg::VTile28, 28> tiles;
        tiles.insertPattern(layers);
        const auto start = Clock::now();
        tiles.advance(0, 0, generations);
        const double seconds = seconds_since(start);
        std::cout << seconds << ' ' << tiles.totalPopulation() << '\n';
    } else {
        const auto start = Clock::now();
        apg::pattern later = pattern.advance(generations);
        const double seconds = seconds_since(start);
        std::cout << seconds << ' ' << later.totalPopulation() << '\n';
    }
}
