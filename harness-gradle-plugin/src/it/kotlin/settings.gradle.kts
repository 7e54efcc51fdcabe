pluginManagement {
    repositories {
        mavenLocal()
        gradlePluginPortal()
    }
}
