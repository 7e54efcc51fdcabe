def results = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/mark9/result.json')).results
assert results.collect { "${it.benchmark} ${it.mode.threads} ${it.status}".toString() } == ['Own.sum 1 ok', 'Own.sum 2 ok',
    'Own.suspending 1 ok', 'Own.suspending 2 ok', 'Ported.reverse 1 ok', 'Ported.reverse 2 ok',
    'PortedKt.topLevel 1 ok', 'PortedKt.topLevel 2 ok']
assert results.find { it.benchmark == 'Own.suspending' }.rawNs > 45e6
