# The folder that packaging/windows/package.sh makes a zip and an installer of. The programs stand at its top, and look
# for `assets` beside them.

find_program(CONVERT convert REQUIRED)
set(icon ${PROJECT_BINARY_DIR}/stockade.ico)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/art/icon.png)
execute_process(COMMAND ${CONVERT} ${PROJECT_SOURCE_DIR}/assets/art/icon.png -define icon:auto-resize=256,64,48,32,16
                        -strip ${icon}.new.ico COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${icon}.new.ico ${icon} ONLY_IF_DIFFERENT)

# Windows shows the description in the Task Manager, and when its firewall asks about the program.
function(stockade_install_program program description)
    configure_file(packaging/windows/program.rc.in ${program}.rc @ONLY)
    add_library(${program}_resources OBJECT ${PROJECT_BINARY_DIR}/${program}.rc)
    set_source_files_properties(${PROJECT_BINARY_DIR}/${program}.rc PROPERTIES OBJECT_DEPENDS ${icon})
    target_link_libraries(${program} PRIVATE ${program}_resources)
    install(TARGETS ${program} DESTINATION .)
endfunction()

stockade_install_program(stockade-server "Stockade server")
stockade_install_program(stockade-bot "Stockade bot")
install(DIRECTORY assets/ DESTINATION assets REGEX "/art/sprites$" EXCLUDE
        PATTERN "*.py" EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES README.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)

if(STOCKADE_CLIENT)
    set_target_properties(stockade PROPERTIES WIN32_EXECUTABLE ON)
    stockade_install_program(stockade Stockade)
    install(FILES ${STOCKADE_WINDOWS_LIBRARIES}/bin/OpenAL32.dll DESTINATION .)
    foreach(font Sans Sans-Bold Serif-Bold)
        install(FILES /usr/share/fonts/truetype/dejavu/DejaVu${font}.ttf DESTINATION assets/fonts)
    endforeach()
    install(FILES /usr/share/doc/fonts-dejavu-core/copyright DESTINATION licences RENAME fonts-dejavu.txt)
endif()

install(FILES LICENSE DESTINATION licences RENAME Stockade.txt)
install(FILES packaging/credits.txt packaging/windows/about-the-libraries.txt DESTINATION licences)
install(DIRECTORY ${STOCKADE_WINDOWS_LIBRARIES}/licences DESTINATION .)
