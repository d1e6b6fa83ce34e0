//! Text, the control panel, the map and the screens between levels.
