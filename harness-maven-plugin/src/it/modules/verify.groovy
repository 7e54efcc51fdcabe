['first', 'second'].each { module ->
    def result = new groovy.json.JsonSlurper().parse(new File(basedir, "${module}/target/mark9/result.json"))
    assert result.results*.status == ['ok']
    assert result.settings.jvm[0].contains('linked-jdk')
}
assert !new File(basedir, 'plain/target/mark9').exists()
def log = new File(basedir, 'build.log').text
assert log.contains('No benchmarks to run in this module.')
assert log.contains('No benchmark in any module passes the filters')
assert log.contains("No benchmark matches --include 'Typo'")
return true
