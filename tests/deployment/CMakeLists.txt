stockade_tests(deployment SERIAL USES stockade::harness stockade::os)
add_dependencies(deployment_tests stockade-hold stockade-server)
target_compile_definitions(deployment_tests PRIVATE DOCKER_FOLDER="${PROJECT_SOURCE_DIR}/docker")
