add_executable(stockade-hold hold.cpp)
