['mark9/result', 'declared'].each { name ->
    def result = new groovy.json.JsonSlurper().parse(new File(basedir, "suite/target/${name}.json"))
    assert result.results*.benchmark == ['example.CodeBench.answer']
    assert result.results*.status == ['ok']
}
assert new File(basedir, 'suite/target/mark9/check.html').exists()
assert new groovy.json.JsonSlurper().parse(new File(basedir, 'suite/target/mark9/count.json')).results.every { it.work.bytecodes > 0 }
return true
